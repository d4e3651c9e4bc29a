#pragma once

#include <span>

#include "world/stands.h"

namespace sylva {

/// What the trees and paths make of one place on the ground.
struct Site {
  /// 0 under a closed canopy, 1 under open sky.
  float light = 1;
  /// The share of the litter that is needles.
  float needles = 0;
  /// The share of the ground that is too steep for soil.
  float rock = 0;
  /// Metres to the nearest path, negative on it. It stops growing a few metres away.
  float pathDistance = 0;
};

/// The `Site` of every place in the terrain's square.
class ForestFloor {
 public:
  ForestFloor(const Scene& scene, const Ground& ground, std::span<const PlantedTree> trees);

  [[nodiscard]] Site at(vec2 place) const;

 private:
  float size_;
  /// A `Site`'s members, in their order.
  Image<vec4> sites_;
};

/// Fills the layers and weights of `world.ground`: grass, litter, needles, soil and rock, in that order.
void paintGround(World& world, const ForestFloor& floor, uint32_t seed);

}  // namespace sylva
