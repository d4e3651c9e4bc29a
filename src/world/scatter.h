#pragma once

#include <cmath>
#include <string_view>

#include "core/noise.h"
#include "world/maps.h"
#include "world/shading/cover.h"

// What every kind of planting shares.

namespace sylva {

inline constexpr float kHectare = 10000;

/// A limit holds for a count that is estimated before anything is placed. Placing stops only at this many times it.
inline constexpr double kEstimateMargin = 1.25;

/// The integral of `density(place)` over a box of the map, from an even sample.
template <typename Density>
double estimateOver(vec2 low, vec2 high, Density density) {
  constexpr int kSamples = 16384;
  double sum = 0;
  for (int i = 0; i < kSamples; ++i) {
    sum += density(glm::mix(low, high, vec2(glm::fract(glm::dvec2(shading::kR2Step) * (i + 0.5)))));
  }
  return sum / kSamples * (high.x - low.x) * (high.y - low.y);
}

/// A random place in each cell of an endless grid. Each cell has random numbers of its own, so that what becomes of one
/// place moves no other.
struct JitteredGrid {
  float spacing;
  uint32_t seed;

  struct Spot {
    vec2 place;
    Random random;
  };

  [[nodiscard]] Spot at(ivec2 cell) const {
    Random random(hash(cell.x, hash(cell.y, seed)));
    const vec2 within{random.unit(), random.unit()};
    return {(vec2(cell) + within) * spacing, random};
  }

  /// The cells from `-reach` to `reach - 1` each way cover a square of side `size` round the origin.
  [[nodiscard]] int reach(float size) const { return static_cast<int>(std::ceil(size / 2 / spacing)); }
};

inline uint32_t hashOf(std::string_view text, uint32_t seed) {
  for (const unsigned char letter : text) seed = hash(letter, seed);
  return seed;
}

/// Patches one unit across, with values spread about evenly over 0..1.
inline float drift(vec2 place, uint32_t seed) {
  return glm::smoothstep(-0.36F, 0.36F, fractalNoise(place + 0.43F, 2, seed));
}

using shading::standing;

/// `tint` made lighter or darker, and yellower or bluer: partly by the patch (0..1), partly by the plant.
inline vec3 variedTint(vec3 tint, float patch, Random& random) {
  const float lightness = random.unit();
  return shading::shiftedTint(tint, lightness, patch - 0.5F + random.between(-0.5F, 0.5F));
}

}  // namespace sylva
