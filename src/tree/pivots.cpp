#include "tree/pivots.h"

#include <algorithm>
#include <cmath>

namespace sylva {

Scratch<Pivots> pivotsOf(const Skeleton& skeleton, double scale) {
  const std::vector<Branch>& branches = skeleton.branches;
  Scratch<double> lengths(branches.size());
  for (size_t i = branches.size(); i-- > 0;) {
    lengths[i] += branches[i].length() * scale;
    if (branches[i].continuesParent) lengths[branches[i].parent] += lengths[i];
  }
  Scratch<Pivots> pivots(branches.size());
  for (size_t i = 1; i < branches.size(); ++i) {
    const Branch& branch = branches[i];
    Pivots& own = pivots[i] = pivots[branch.parent];
    if (branch.continuesParent || branch.dead) continue;
    // Shaders divide by the stiffness.
    const vec4 pivot(skeleton.rings[branch.firstRing].centre * scale,
                     std::clamp(std::sqrt(lengths[i]), 0.1, kRigid / 2.0));
    if (own.branch.w == kRigid) {
      own.branch = pivot;
    } else if (own.twig.w == kRigid) {
      own.twig = pivot;
    }
  }
  return pivots;
}

}  // namespace sylva
