#pragma once

#include <cmath>

#include "core/noise.h"

// What every kind of planting shares.

namespace sylva {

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

inline bool inSquare(vec2 place, float size) { return std::abs(place.x) <= size / 2 && std::abs(place.y) <= size / 2; }

/// Patches one unit across, with values spread about evenly over 0..1.
inline float drift(vec2 place, uint32_t seed) {
  return glm::smoothstep(-0.36F, 0.36F, fractalNoise(place + 0.43F, 2, seed));
}

/// The quaternion that turns by `yaw` radians about +Y and then tips +Y over to the unit vector `up`.
inline vec4 standing(vec3 up, float yaw) {
  const vec3 tip = glm::normalize(vec3(up.z, -up.x, 1 + up.y));
  const float s = std::sin(yaw / 2);
  const float c = std::cos(yaw / 2);
  return {tip.x * c - tip.y * s, tip.z * s, tip.y * c + tip.x * s, tip.z * c};
}

/// `tint` made lighter or darker, and yellower or bluer: partly by the patch (0..1), partly by the plant.
inline vec3 variedTint(vec3 tint, float patch, Random& random) {
  const float lightness = random.between(0.82F, 1.18F);
  const float yellowness = (patch - 0.5F) + random.between(-0.5F, 0.5F);
  return glm::clamp(tint * lightness * (1.0F + yellowness * vec3(0.26F, 0.09F, -0.12F)), 0.0F, 2.0F);
}

}  // namespace sylva
