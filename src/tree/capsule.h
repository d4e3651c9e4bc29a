#pragma once

#include "tree/skeleton.h"

namespace sylva {

/// An upright capsule that stands on the origin, in metres. The height includes the caps.
struct TrunkCapsule {
  float radius = 0;
  float height = 0;
};

/// As thick as the trunk 1 m up (at its foot, if it is lower than that), and as tall as its first side branch: but no
/// less than its diameter, nor than 2 m or the whole trunk. `scale` is metres for each of the skeleton's units.
TrunkCapsule trunkCapsule(const Skeleton& skeleton, double scale);

}  // namespace sylva
