#pragma once

#include "foliage/bake/clusters.h"
#include "foliage/bake/dress.h"

namespace sylva::bake {

/// The steps from a grown production tree to its levels. Its arguments must outlive it.
class ProductionBake {
 public:
  ProductionBake(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces,
                 int textureSize);

  ClusterAtlas paintAtlas() &&;

  /// `shared` may be null.
  TreeModel finish(const ClusterAtlas* shared) &&;

 private:
  void findTiers();
  void addCards(ModelLevel& level, std::span<const uint32_t> cards, bool fine) const;
  void addCardLevel(float error);
  /// Its cards wear the last material.
  [[nodiscard]] ModelLevel clusterLevel(size_t tier, const ClusterAtlas& atlas, const vec3& scale) const;
  void addClusterMaterial();
  void fitRelief(ClusterAtlas& atlas);
  void addClusterLevel(size_t tier, const ClusterAtlas& atlas);

  const TreeGenerator& generator_;
  const TreeOptions& options_;
  const TreeSurfaces& surfaces_;
  int textureSize_;
  TreeLevel full_;
  TreeModel tree_;
  TreeMaterials materials_;
  TreeSampler sampler_{tree_};
  std::array<Outlines, 2> outlines_;
  Extent crown_;
  std::vector<ClumpTier> tiers_;
};

}  // namespace sylva::bake
