#pragma once

#include <string>
#include <string_view>

#include "core/error.h"
#include "json/json.h"
#include "tree/options.h"

namespace sylva {

/// The version of what we add to Ez Tree's layout, saved as `sylva.version`.
inline constexpr int kTreeFormatVersion = 1;

// Errors and warnings begin with `source`, the file's name. These functions check types only: whether the options
// have a tree is for `TreeGenerator::grow` to say, once every change has been made.

/// Reads a file that we saved, or that Ez Tree's app has saved since August 2024. Missing keys keep their defaults.
TreeOptions readTreeJson(std::string_view text, std::string_view source, Warnings& warnings);

/// Lays a JSON object in Ez Tree's layout over `options`, key by key. Unknown keys get one warning.
void overlayTreeJson(TreeOptions& options, const Json& object, std::string_view source, Warnings& warnings);

/// Applies one `path=value` of `--set`. An unknown path is an Error.
void setTreeOption(TreeOptions& options, std::string_view assignment);

/// Every key, so that Ez Tree's app loads it, with ours under `sylva`. Numbers read back exactly.
std::string writeTreeJson(const TreeOptions& options);

}  // namespace sylva
