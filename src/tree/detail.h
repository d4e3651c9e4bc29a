#pragma once

#include <array>
#include <cstddef>

#include "core/mesh.h"

namespace sylva {

/// A `MeshDetail::leafStride` for a caller who wants just the bark.
inline constexpr int kFirstLeafOnly = 1 << 30;

/// How finely to mesh a skeleton. The defaults are full detail.
struct MeshDetail {
  /// Keeps every nth ring of a branch, and its last.
  int ringStride = 1;
  /// Multiplies a branch's sides, of which at least 3 remain.
  double sideFactor = 1;
  /// Keeps every nth leaf.
  int leafStride = 1;
  /// Enlarges each card from its stalk or, where `maxCards` applies, about its centre.
  double leafScale = 1;
  /// One card a leaf, even where the options ask for two.
  bool singleCards = false;

  /// Above 0, in metres: each branch keeps only the rings and sides that it needs to stay this close to its shape.
  double barkTolerance = 0;
  /// Above 0, in metres: continuous bark gains the sides that it needs to stay this close to round, but on twigs.
  double facetTolerance = 0;
  /// Keeps the branches that show most, while they fit in this many triangles. The trunk always stays.
  size_t maxBarkTriangles = ~size_t{0};
  /// Leaves out branches that start thinner than this, in Ez Tree's units, and all that they carry but their leaves.
  double minBranchRadius = 0;
  /// A tree with more cards gets at most this many, each for a group of neighbours and about as large as all of them.
  /// `leafStride` and `singleCards` are then not used.
  size_t maxCards = ~size_t{0};

  /// Gives a bare tree's meshes their wind pivots. Production and LowPoly meshes always have them.
  bool pivots = false;
};

/// Ez Tree's three levels.
inline constexpr std::array<MeshDetail, 3> kEzTreeDetails{{
    {},
    {.ringStride = 3, .sideFactor = 0.75, .leafStride = 2, .leafScale = 1.25},
    {.ringStride = 6, .sideFactor = 0.4, .leafStride = 2, .leafScale = 1.3, .singleCards = true},
}};

/// A tree at one detail, in metres. Any of the meshes may be empty.
struct TreeLevel {
  Mesh bark;
  /// Cards of 4 vertices: top left, bottom left, bottom right, top right. The stalk is at the middle of the bottom.
  /// In LowPoly: closed blobs, which like the bark are flat-shaded and have their whole colour in `Mesh::colours`.
  Mesh leaves;
  /// The trellis's bars, which have no `sway`.
  Mesh trellis;
  /// How far this level strays from full detail, in metres.
  float error = 0;
};

}  // namespace sylva
