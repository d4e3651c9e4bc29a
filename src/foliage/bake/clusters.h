#pragma once

#include <functional>
#include <span>

#include "foliage/bake/clumps.h"
#include "foliage/bake/cluster_atlas.h"
#include "foliage/bake/raster.h"

namespace sylva::bake {

/// The clumps of one level.
struct ClumpTier {
  std::vector<Clump> clumps;
  /// In metres.
  float side = 0;
  float error = 0;
};

/// Draws a clump's own cards and twigs.
using ClumpModeller = std::function<ModelLevel(const Clump&)>;

/// Pictures of clumps from every tier, from the sparsest to the densest of each. No tier may be empty.
ClusterAtlas paintClusters(std::span<const ClumpTier> tiers, const ClumpModeller& modelOf, TreeSampler& sampler,
                           int size);

struct ClusterStyle {
  /// Normals lean towards those of the ellipsoid in this box.
  Extent crown;
  /// Enlarges each card about its clump's centre.
  vec3 scale{1};
  bool fineOutlines = false;
};

/// A crossed pair for each clump, wearing the pictures most like it. `cards` are what the clumps were found in.
Mesh meshClusters(std::span<const Clump> clumps, const Mesh& cards, const ClusterAtlas& atlas,
                  const ClusterStyle& style);

}  // namespace sylva::bake
