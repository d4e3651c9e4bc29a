#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/vec.h"

namespace sylva {

/// A cross-section of a branch.
struct Ring {
  glm::dvec3 centre;
  /// A unit quaternion (x, y, z, w) that turns +Y along the branch.
  glm::dvec4 rotation;
  double radius;
};

struct Branch {
  uint32_t firstRing = 0;
  uint32_t ringCount = 0;
  /// The trunk is its own parent.
  uint32_t parent = 0;
  int level = 0;
  /// Whether it goes on from its parent's tip, and not from its side.
  bool continuesParent = false;
  /// A stub, which carries nothing and is as stiff as the trunk.
  bool dead = false;
  /// Whether its last section is the splinter of a break, and much shorter than `step`.
  bool broken = false;
  /// Where it leaves its parent: 0 at the parent's first ring, 1 at its last.
  double attachment = 0;
  double baseRadius = 0;
  /// The distance from ring to ring.
  double step = 0;
  double sides = 0;
  /// How many times the bark's picture goes round.
  double wraps = 1;
  /// The wind weight and phase of `Mesh::sway`, and the continuous bark V, at the first and the last ring.
  vec3 atBase{0};
  vec3 atTip{0};

  /// The weight, phase and V at a place from 0 (the first ring) to 1 (the last).
  [[nodiscard]] vec3 at(float along) const { return atBase + (atTip - atBase) * along; }
  [[nodiscard]] double length() const { return std::abs(step) * (ringCount - 1); }
};

struct Leaf {
  /// The stalk's foot.
  glm::dvec3 point;
  /// A unit quaternion that turns +Y along the stalk and +Z to the first card's front.
  vec4 rotation;
  float size;
  uint32_t branch;
  /// Where it sits: 0 at the branch's first ring, 1 at its last.
  float attachment;
  /// The ambient occlusion of `Mesh::sway`.
  float occlusion;
};

/// A grown tree, in Ez Tree's units and order. Branch 0 is the trunk, and a parent comes before its children.
struct Skeleton {
  std::vector<Branch> branches;
  std::vector<Ring> rings;
  std::vector<Leaf> leaves;
  /// The height of the highest ring.
  double height = 0;
  /// How many random numbers growth drew.
  uint64_t draws = 0;

  /// The centre and radius at a place from 0 (the branch's first ring) to 1 (its last), with the section's rotation.
  [[nodiscard]] Ring ringAt(const Branch& branch, double along) const {
    const double place = along * (branch.ringCount - 1);
    const uint32_t section = std::min(static_cast<uint32_t>(place), branch.ringCount - 2);
    const Ring& a = rings[branch.firstRing + section];
    const Ring& b = rings[branch.firstRing + section + 1];
    return {glm::mix(a.centre, b.centre, place - section), a.rotation, glm::mix(a.radius, b.radius, place - section)};
  }
};

}  // namespace sylva
