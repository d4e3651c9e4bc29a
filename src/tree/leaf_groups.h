#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tree/skeleton.h"

namespace sylva {

/// Neighbouring leaves that one larger card stands for. Lengths are in the skeleton's units.
struct LeafGroup {
  /// The member nearest the centre, whose rotation and wind the card takes.
  uint32_t leaf = 0;
  vec3 centre{0};
  /// The side of a card with the area of all the members' cards, unless that would reach far beyond them.
  float size = 0;
  /// The mean distance of the members' centres from `centre`.
  float meanDistance = 0;
  /// A little above the members' mean, since the outer ones are those that show.
  float occlusion = 0;
};

/// Divides the leaves into at most `count` compact groups of equal number. Neighbours are next to each other.
std::vector<LeafGroup> groupLeaves(std::span<const Leaf> leaves, size_t count, int cardsPerLeaf);

}  // namespace sylva
