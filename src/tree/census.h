#pragma once

#include <cstddef>
#include <string_view>

#include "tree/options.h"

namespace sylva {

/// The most vertices that a tree may have at full detail: bark, leaves and trellis together.
inline constexpr size_t kMaxTreeVertices = 20'000'000;

/// How much a tree has of everything. No random number changes these; `evenDensity` lowers them.
struct Census {
  size_t branches = 0;
  size_t rings = 0;
  size_t leaves = 0;
};

/// Counts a tree without growing it. Throws an Error for counts that have no tree, or too large a one. Values of
/// levels that never grow are not looked at.
Census takeCensus(const TreeOptions& options, std::string_view source);

}  // namespace sylva
