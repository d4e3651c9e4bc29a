#pragma once

#include <vector>

#include "render/layout.h"
#include "world/world.h"

namespace sylva::render {

using namespace shading;

/// One model's part of the large arrays that the shaders read.
struct ModelArrays {
  std::vector<PlacedVertex> placedVertices;
  std::vector<ShadedVertex> shadedVertices;
  std::vector<VertexPivots> pivots;
  std::vector<uint32_t> triangles;
  std::vector<Meshlet> meshlets;
};

/// A world's models cut into meshlets. Indices count through all the models' arrays, as if they were joined.
struct Geometry {
  std::vector<ModelArrays> arrays;
  std::vector<DrawnLevel> levels;
  std::vector<DrawnModel> models;
};

Geometry buildGeometry(const World& world);

}  // namespace sylva::render
