#pragma once

#include <vector>

#include "world/world.h"

namespace sylva::render {

/// The trees as a cloud. Cells cover a square about the origin, and follow the ground up to a fixed height.
struct Canopy {
  /// Cells along x, along z, and up: the order in which they are stored, x fastest.
  ivec3 size;
  /// The light scattered in each metre, by colour, and then the light stopped.
  std::vector<vec4> cells;
};

Canopy buildCanopy(const World& world, const ivec3& size, float side, float height);

}  // namespace sylva::render
