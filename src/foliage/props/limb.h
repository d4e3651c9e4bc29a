#pragma once

#include "foliage/props/shell.h"

namespace sylva {

/// The materials of a limb's vertices.
enum WoodFace : uint32_t { kBarkFace, kBareFace, kSawnFace };

enum class LimbEnd { Buried, Sawn, Broken };

/// A closed length of dead wood: a trunk, branch, root or pole.
struct Limb {
  /// Its middle, from 0 to 1 along it.
  std::function<vec3(float along)> spine;
  /// Its radius there, in a direction at right angles to the spine.
  std::function<float(float along, const vec3& outwards)> radius;
  int rings = 8;
  int sides = 8;
  std::array<LimbEnd, 2> ends{LimbEnd::Buried, LimbEnd::Buried};
  /// From 0 for all its bark to 1 for none.
  float bareness = 0;
  /// Adds to the bareness of what faces up, as feet do.
  float wear = 0;
  uint32_t seed = 0;
};

void addLimb(Shell& shell, const Limb& limb);

}  // namespace sylva
