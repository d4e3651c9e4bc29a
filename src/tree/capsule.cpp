#include "tree/capsule.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace sylva {

TrunkCapsule trunkCapsule(const Skeleton& skeleton, double scale) {
  if (skeleton.branches.empty()) return {};
  const double metre = 1 / scale;
  std::optional<double> radius;
  double top = 0;
  double firstFork = std::numeric_limits<double>::infinity();
  // The trunk is branch 0 and the branches that continue it.
  std::vector<bool> isTrunk(skeleton.branches.size());
  for (size_t i = 0; i < isTrunk.size(); ++i) {
    const Branch& branch = skeleton.branches[i];
    const Ring* rings = &skeleton.rings[branch.firstRing];
    if (branch.dead || (i > 0 && !isTrunk[branch.parent])) continue;
    if (i > 0 && !branch.continuesParent) {
      firstFork = std::min(firstFork, rings[0].centre.y);
      continue;
    }
    isTrunk[i] = true;
    for (uint32_t k = 1; k < branch.ringCount; ++k) {
      const Ring& below = rings[k - 1];
      const Ring& above = rings[k];
      top = std::max(top, above.centre.y);
      if (!radius && above.centre.y >= metre) {
        radius = glm::mix(below.radius, above.radius, (metre - below.centre.y) / (above.centre.y - below.centre.y));
      }
    }
  }
  const double thickness = std::abs(radius.value_or(skeleton.rings[0].radius));
  const double height = std::max({std::min(firstFork, top), std::min(2 * metre, top), 2 * thickness});
  return {static_cast<float>(thickness * scale), static_cast<float>(height * scale)};
}

}  // namespace sylva
