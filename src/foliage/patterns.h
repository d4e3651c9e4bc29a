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

/// The topmost of a scatter of overlapping discs, each about a cell across or more, at a point.
struct Flake {
  uint32_t id = 0;
  /// Its place in the pile, up to 1. It is 0 where no disc lies.
  float level = 0;
  /// From 0 at its rim to 1 at its centre.
  float inside = 0;
  /// 1 just outside the rim of a higher disc.
  float crevice = 0;
  /// From its centre to the point, in cells.
  vec2 offset{0};

  /// The disc's `n`th random number, 0..1.
  [[nodiscard]] float random(uint32_t n) const { return unitFloat(hash(id, n)); }
};

/// `share` of the cells have a disc.
Flake flakeAt(vec2 uv, ivec2 count, float share, uint32_t seed);

/// Scattered marks, one in `share` of the cells. The result is the way from a mark's centre, in its own half-sizes,
/// which are at most `halfSize`. A mark has room out to 1.25 of them if its cell has; with no mark, it is far beyond.
vec2 markAt(vec2 uv, ivec2 count, float share, vec2 halfSize, uint32_t seed);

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
