#pragma once

#include "core/noise.h"

namespace sylva {

// Patterns that repeat over the unit square, with `count` features along each side.

/// Gradient noise, mostly within -0.5..0.5. Each further octave is twice as fine.
float tiledNoise(vec2 uv, ivec2 count, uint32_t seed, int octaves = 1);

/// A Voronoi cell, seen from a point inside it.
struct Cell {
  uint32_t id;
  /// The cell across the nearest border, and the distance to that border as a share of the square.
  uint32_t neighbour;
  float border;
  /// From the cell's seed to the point, in cells.
  vec2 offset;

  /// The cell's `n`th random number, 0..1.
  [[nodiscard]] float random(uint32_t n) const { return unitFloat(hash(id, n)); }
  /// A random number that both sides of the nearest border agree on.
  [[nodiscard]] float borderRandom() const { return unitFloat(hash(id ^ neighbour)); }
  /// The height of a flat chip, about -1..1, that is raised and tilted at random.
  [[nodiscard]] float chip() const { return random(0) - 0.5F + glm::dot(offset, vec2(random(1), random(2)) - 0.5F); }
};

Cell cellAt(vec2 uv, ivec2 count, uint32_t seed);

/// A smooth field cut into flat layers, as bark and stone flake.
struct Terrace {
  /// In layers.
  float height;
  /// The layer's own random number.
  float tone;
  /// 1 in the crevice under the next layer's edge.
  float crevice;
};

Terrace terraceAt(float level);

/// 1 below `low`, falling smoothly to 0 at `high`.
inline float fade(float low, float high, float value) { return 1 - glm::smoothstep(low, high, value); }

}  // namespace sylva
