#pragma once

#include <vector>

#include "foliage/bake/outline.h"
#include "foliage/texture.h"

namespace sylva {

/// Pictures along each side of a cluster atlas.
inline constexpr int kClusterCells = 8;

/// One cell of the atlas: a clump of cards seen from one side.
struct ClusterPicture {
  /// The clump's spread across and up the picture, in metres, and its leaves' area in square metres.
  vec3 measures{0};
  /// The cell's bottom left and top right corners, in spreads from the clump's centre.
  vec2 low{0};
  vec2 high{0};
  /// Within the cell.
  bake::Outlines outlines;
};

struct ClusterAtlas {
  TextureSet texture;
  /// Row by row from the top left.
  std::vector<ClusterPicture> pictures;
};

}  // namespace sylva
