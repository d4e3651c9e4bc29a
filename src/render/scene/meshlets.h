#pragma once

#include <span>
#include <vector>

#include "foliage/model.h"
#include "render/layout.h"

namespace sylva::render {

using namespace shading;

/// One model's part of the large arrays that the shaders read.
struct ModelArrays {
  std::vector<PlacedVertex> placedVertices;
  std::vector<ShadedVertex> shadedVertices;
  std::vector<VertexPivots> pivots;
  std::vector<uint32_t> triangles;
  std::vector<Meshlet> meshlets;
  std::vector<TreeSprig> sprigs;
};

enum class Grouping {
  Searched,  ///< For the tightest meshlets.
  InOrder,   ///< Far quicker, and as good where triangles that follow each other lie together.
  Bunches,   ///< By cards, whose sprigs are added too.
};

struct PartCut {
  uint32_t material;
  uint32_t kind;
  uint32_t level;
  Grouping grouping;
};

/// Appends a mesh as meshlets.
void cutPart(ModelArrays& arrays, const Mesh& mesh, const Material& material, const PartCut& cut);

/// The sphere about the middle of the vertices' box that holds them all.
vec4 boundingSphere(std::span<const PlacedVertex> vertices);

}  // namespace sylva::render
