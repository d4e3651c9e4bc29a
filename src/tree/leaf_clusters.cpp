#include "tree/leaf_clusters.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <unordered_map>

#include "core/noise.h"

namespace sylva {
namespace {

/// Merging takes time with the square of this.
constexpr size_t kMostCells = 2048;

struct CellHash {
  size_t operator()(const ivec3& cell) const { return hash(hash(cell.x, cell.y), cell.z); }
};

}  // namespace

LeafClusters::LeafClusters(std::span<const Leaf> leaves, double cellSize, bool byHeightAlone)
    : cellOfLeaf_(leaves.size()) {
  cellSize = cellSize > 1e-6 ? cellSize : 1e-6;
  while (!bucket(leaves, cellSize, byHeightAlone ? glm::dvec3(0, 1, 0) : glm::dvec3(1))) cellSize *= 2;
  live_.resize(clusters_.size());
  std::iota(live_.begin(), live_.end(), 0);
  for (const uint32_t i : live_) findNearest(i);
}

bool LeafClusters::bucket(std::span<const Leaf> leaves, double cellSize, const glm::dvec3& axes) {
  clusters_.clear();
  std::unordered_map<ivec3, uint32_t, CellHash> cells;
  for (size_t i = 0; i < leaves.size(); ++i) {
    const glm::dvec3 point = leaves[i].point * axes;
    const ivec3 cell(glm::clamp(glm::floor(point / cellSize), -1e9, 1e9));
    const auto [found, added] = cells.try_emplace(cell, static_cast<uint32_t>(clusters_.size()));
    if (added) clusters_.push_back({.owner = found->second});
    if (clusters_.size() > kMostCells) return false;
    Cluster& cluster = clusters_[cellOfLeaf_[i] = found->second];
    cluster.leaves += 1;
    cluster.centroid += (vec3(point) - cluster.centroid) / cluster.leaves;
  }
  return true;
}

void LeafClusters::findNearest(uint32_t index) {
  Cluster& cluster = clusters_[index];
  cluster.gapSquared = std::numeric_limits<float>::infinity();
  for (auto other = std::ranges::upper_bound(live_, index); other != live_.end(); ++other) {
    const vec3 gap = clusters_[*other].centroid - cluster.centroid;
    if (glm::dot(gap, gap) >= cluster.gapSquared) continue;
    cluster.gapSquared = glm::dot(gap, gap);
    cluster.nearest = *other;
  }
}

// Each cluster knows its nearest among the later ones, which is enough to find the nearest pair.
void LeafClusters::mergeDownTo(size_t count) {
  while (live_.size() > std::max<size_t>(count, 1)) {
    const uint32_t first = *std::ranges::min_element(live_, {}, [this](uint32_t i) { return clusters_[i].gapSquared; });
    Cluster& merged = clusters_[first];
    const uint32_t second = merged.nearest;
    merged.leaves += clusters_[second].leaves;
    merged.centroid += (clusters_[second].centroid - merged.centroid) * (clusters_[second].leaves / merged.leaves);
    clusters_[second].owner = first;
    std::erase(live_, second);
    for (const uint32_t i : live_) {
      Cluster& cluster = clusters_[i];
      const vec3 gap = merged.centroid - cluster.centroid;
      const bool nearer = i < first && glm::dot(gap, gap) <= cluster.gapSquared;
      if (nearer || cluster.nearest == first || cluster.nearest == second) findNearest(i);
    }
  }
}

std::vector<uint32_t> LeafClusters::labels() const {
  std::vector<uint32_t> labelOfCell(clusters_.size());
  uint32_t next = 0;
  for (uint32_t i = 0; i < clusters_.size(); ++i) {
    labelOfCell[i] = clusters_[i].owner == i ? next++ : labelOfCell[clusters_[i].owner];
  }
  std::vector<uint32_t> labels = cellOfLeaf_;
  for (uint32_t& label : labels) label = labelOfCell[label];
  return labels;
}

}  // namespace sylva
