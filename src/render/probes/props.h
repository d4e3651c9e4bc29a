#pragma once

#include <vector>

#include "render/probes/grid.h"
#include "world/world.h"

namespace sylva::render {

/// The coarsest triangles of every prop, in the world, under a tree of boxes. With none, it has one empty box.
struct PropTree {
  std::vector<shading::PropNode> nodes;
  std::vector<shading::PropTriangle> triangles;
};

/// Props less than `leastSize` metres across are left out, and larger ones too if they are very many.
PropTree buildPropTree(const World& world, float leastSize);

}  // namespace sylva::render
