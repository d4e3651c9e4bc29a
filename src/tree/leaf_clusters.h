#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tree/skeleton.h"

namespace sylva {

/// Leaves gathered by where their stalks are, for LowPoly's blobs.
class LeafClusters {
 public:
  /// Starts with a cluster for each cell of a grid that has leaves. Cells are doubled while there are very many.
  LeafClusters(std::span<const Leaf> leaves, double cellSize, bool byHeightAlone = false);

  /// Merges the two with the nearest centroids, the earliest first, until at most `count` remain.
  void mergeDownTo(size_t count);

  [[nodiscard]] size_t size() const { return live_.size(); }

  /// Each leaf's cluster, from 0 to `size() - 1`.
  [[nodiscard]] std::vector<uint32_t> labels() const;

 private:
  struct Cluster {
    vec3 centroid{0};
    float leaves = 0;
    /// The earlier cluster that it went into, or itself.
    uint32_t owner = 0;
    uint32_t nearest = 0;
    float gapSquared = 0;
  };

  bool bucket(std::span<const Leaf> leaves, double cellSize, const glm::dvec3& axes);
  void findNearest(uint32_t index);

  std::vector<Cluster> clusters_;
  std::vector<uint32_t> cellOfLeaf_;
  std::vector<uint32_t> live_;
};

}  // namespace sylva
