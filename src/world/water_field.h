#pragma once

#include "world/river_course.h"

namespace sylva {

/// The water at one of the ground's samples, or the nearest to it.
struct WaterSample {
  /// Metres outside the shore as it was planned; negative within. Beyond a few metres nothing else is known.
  float outside = kFarAway;
  float level = 0;
  vec2 flow{0};
  float foam = 0;
  /// Samples of one river differ in this where a fall lies between them.
  int reach = 0;
};

/// A scene's ponds and rivers, on the ground's grid.
struct WaterField {
  /// These are empty if there is no water.
  Image<WaterSample> samples;
  /// Metres to the water's true edge; negative in it.
  Image<float> distances;
  std::vector<Lip> lips;
};

/// Digs the beds and shapes the banks in `ground.heights`.
WaterField carveWater(const Water& water, Ground& ground);

}  // namespace sylva
