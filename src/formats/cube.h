#pragma once

#include <string_view>

#include "world/colour_table.h"

namespace sylva {

inline constexpr int kMaxCubeSide = 256;
inline constexpr int kMaxCurveRows = 65536;
/// The largest cube, with ten decimals.
inline constexpr size_t kMaxCubeBytes = size_t{768} << 20;

/// Reads a `.cube` file in Adobe's dialect or Resolve's. Errors begin with `source` and the line.
ColourTable readCube(std::string_view bytes, std::string_view source);

}  // namespace sylva
