#pragma once

#include <span>

#include "world/props.h"

namespace sylva {

/// What the trees, the slope and the water make of one of the ground's samples.
struct Site {
  /// 0 under a closed canopy, 1 under open sky.
  float light = 1;
  /// The share of the litter that is needles.
  float needles = 0;
  /// The share of the ground that is too steep for soil.
  float rock = 0;
  /// 1 beside water and in hollows, 0 on dry rises.
  float damp = 0;
};

Image<Site> surveyFloor(const Scene& scene, const Survey& survey, std::span<const PlantedTree> trees);

/// Fills the ground's layers, weights and sites.
void paintGround(Ground& ground, const Terrain& terrain, const Survey& survey, const Image<Site>& floor,
                 std::span<const PropFootprint> props);

}  // namespace sylva
