#pragma once

#include <array>
#include <functional>

#include "foliage/bake/raster.h"

namespace sylva::bake {

/// One of the pictures of a square atlas.
struct AtlasCell {
  /// Cell `index` of `cells` x `cells`, row by row from the top left.
  AtlasCell(int index, int cells, int atlasSize)
      : side(atlasSize / cells), corner(ivec2(index % cells, index / cells) * side) {}

  int side;
  ivec2 corner;

  /// For `View::widen`: the margin that leaves a clear gutter inside the cell.
  [[nodiscard]] float gutterShare() const {
    const int gutter = std::max(side / 64, 1);
    return static_cast<float>(gutter) / static_cast<float>(side - 2 * gutter);
  }
};

/// The UVs of a cell's corners in the order of a card's: top left, bottom left, bottom right, top right.
std::array<vec2, 4> cellUvs(int index, int cells);

/// How a sample of a surface becomes a texel.
using TexelMaker = std::function<Texel(const SeenSurface&, const Hit&)>;

/// Samples along each side of a texel.
inline constexpr int kCellSamples = 2;

/// Averages a raster into a cell. A texel's height and normal are those of one of its samples: a mean would lie on no
/// surface, and face the viewer.
void resolveCell(const Raster& raster, const AtlasCell& cell, const TexelMaker& texelOf, Canvas& atlas);

/// The surface's own values, with its normal in the frame of a card and turned no farther than the renderer allows.
Texel texelOnCard(const SeenSurface& seen, const vec3& right, const vec3& up, const vec3& front);

}  // namespace sylva::bake
