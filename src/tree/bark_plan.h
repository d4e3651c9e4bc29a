#pragma once

#include <cstdint>
#include <vector>

#include "tree/detail.h"
#include "tree/skeleton.h"

namespace sylva {

/// What a level of detail keeps of one branch.
struct Tube {
  uint32_t branch = 0;
  uint32_t sides = 0;
  /// A range of `BarkPlan::rings`.
  uint32_t firstRing = 0;
  uint32_t ringCount = 0;

  [[nodiscard]] size_t triangleCount() const { return size_t{2} * sides * (ringCount - 1); }
};

/// What a level of detail keeps of the branches, in the skeleton's order.
struct BarkPlan {
  std::vector<Tube> tubes;
  /// Each ring's number within its branch.
  std::vector<uint32_t> rings;
  /// How far the tubes stray from full detail, in the skeleton's units.
  double error = 0;

  [[nodiscard]] size_t triangleCount() const;
};

/// `scale` is metres for each of the skeleton's units.
BarkPlan planBark(const Skeleton& skeleton, const MeshDetail& detail, double scale);

/// The sides of a branch at Ez Tree's `sideFactor`.
uint32_t sidesOf(const Branch& branch, double sideFactor = 1);

}  // namespace sylva
