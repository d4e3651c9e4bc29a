#pragma once

#include <vector>

#include "render/layout.h"
#include "world/world.h"

namespace sylva::render {

using namespace shading;

/// A world's models cut into meshlets, in the arrays that the shaders read.
struct Geometry {
  std::vector<PlacedVertex> placedVertices;
  std::vector<ShadedVertex> shadedVertices;
  std::vector<VertexPivots> pivots;
  std::vector<uint32_t> triangles;
  std::vector<Meshlet> meshlets;
  std::vector<DrawnLevel> levels;
  std::vector<DrawnModel> models;
};

Geometry buildGeometry(const World& world);

}  // namespace sylva::render
