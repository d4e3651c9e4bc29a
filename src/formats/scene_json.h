#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/error.h"
#include "world/scene.h"

namespace sylva {

/// The newest layout of a scene file, which it states as `version`.
inline constexpr int kSceneFormatVersion = 1;

/// Gives the options that a species' `tree` names.
using TreeFinder = std::function<TreeOptions(const std::string& tree)>;

/// Reads a scene file's text, then each of `settings`, a `PATH=VALUE` of `--set`, and checks the result. Errors and
/// warnings begin with `source`, the file's name.
Scene readSceneJson(std::string_view text, std::string_view source, std::span<const std::string> settings,
                    const TreeFinder& findTree, Warnings& warnings);

}  // namespace sylva
