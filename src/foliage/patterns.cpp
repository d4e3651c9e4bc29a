#include "foliage/patterns.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sylva {
namespace {

// A tile takes some twenty million samples, so these wrap without dividing and hash each lattice point once.

/// The fraction of a number above -8.
float wrapped(float value) { return value + 8 - static_cast<int>(value + 8); }

int wrapped(int cell, int period) { return cell < 0 ? cell + period : cell >= period ? cell - period : cell; }

uint32_t latticeHash(int x, int y, uint32_t seed) { return hash(x + 4099 * y + 0x9e3779b9U * seed); }

vec2 unitSquare(uint32_t bits) {
  return vec2(static_cast<int>(bits & 0xffffU), static_cast<int>(bits >> 16U)) * 0x1p-16F;
}

float octave(vec2 uv, ivec2 count, uint32_t seed) {
  const vec2 p = uv * vec2(count);
  const ivec2 cell(p);
  const vec2 f = p - vec2(cell);
  const vec2 ease = f * f * (3.0F - 2.0F * f);
  const int right = wrapped(cell.x + 1, count.x);
  const int top = wrapped(cell.y + 1, count.y);
  const auto slope = [&](int x, int y, vec2 offset) {
    return glm::dot(unitSquare(latticeHash(x, y, seed)) - 0.5F, offset);
  };
  return 2 * glm::mix(glm::mix(slope(cell.x, cell.y, f), slope(right, cell.y, f - vec2(1, 0)), ease.x),
                      glm::mix(slope(cell.x, top, f - vec2(0, 1)), slope(right, top, f - 1.0F), ease.x), ease.y);
}

}  // namespace

float tiledNoise(vec2 uv, ivec2 count, uint32_t seed, int octaves) {
  uv = {wrapped(uv.x), wrapped(uv.y)};
  float sum = 0;
  float total = 0;
  float weight = 1;
  for (int i = 0; i < octaves; ++i) {
    sum += weight * octave(uv, count << i, seed + 7919 * i);
    total += weight;
    weight *= 0.6F;
  }
  return sum / total;
}

Cell cellAt(vec2 uv, ivec2 count, uint32_t seed) {
  const vec2 p = vec2(wrapped(uv.x), wrapped(uv.y)) * vec2(count);
  std::array<uint32_t, 9> ids;
  std::array<vec2, 9> seeds;
  std::array<float, 9> squares;
  int nearest = 0;
  for (int dx = 0; dx < 3; ++dx) {
    const int column = static_cast<int>(p.x) + dx - 1;
    const int x = wrapped(column, count.x);
    // Columns are staggered, or long cells would all end in rows.
    const float along = p.y + unitFloat(latticeHash(x, -1, seed));
    for (int dy = 0; dy < 3; ++dy) {
      const int i = 3 * dx + dy;
      const int row = static_cast<int>(along) + dy - 1;
      ids[i] = latticeHash(x, wrapped(row, count.y), seed);
      seeds[i] = vec2(column - p.x, row - along) + 0.05F + 0.9F * unitSquare(ids[i]);
      squares[i] = glm::dot(seeds[i], seeds[i]);
      nearest = squares[i] < squares[nearest] ? i : nearest;
    }
  }
  int across = 0;
  float least = 1;
  for (int i = 0; i < 9; ++i) {
    // Measured in the square, not in cells, so that long cells have borders of one width all round.
    const vec2 apart = (seeds[i] - seeds[nearest]) * vec2(count);
    const float gap = squares[i] - squares[nearest];
    const float square = i == nearest ? 1 : gap * gap / glm::dot(apart, apart);
    across = square < least ? i : across;
    least = std::min(least, square);
  }
  return {ids[nearest], ids[across], std::sqrt(least) / 2, -seeds[nearest]};
}

Flake flakeAt(vec2 uv, ivec2 count, float share, uint32_t seed) {
  const vec2 p = vec2(wrapped(uv.x), wrapped(uv.y)) * vec2(count);
  Flake top;
  // The levels of the discs whose rims are near, and how near.
  std::array<vec2, 9> rims;
  size_t rimCount = 0;
  for (int i = 0; i < 9; ++i) {
    const ivec2 cell = ivec2(p) + ivec2(i % 3 - 1, i / 3 - 1);
    const uint32_t id = latticeHash(wrapped(cell.x, count.x), wrapped(cell.y, count.y), seed);
    const vec2 offset = p - vec2(cell) - unitSquare(id);
    const float square = glm::dot(offset, offset);
    if (square > 1) continue;
    const vec2 draw = unitSquare(hash(id));
    if (draw.x >= share) continue;
    const float level = 1 - draw.x / share;
    const float radius = 0.45F + 0.42F * draw.y;
    const float outside = std::sqrt(square) - radius;
    if (outside > 0) {
      rims[rimCount++] = {level, outside};
    } else if (level > top.level) {
      top = {.id = id, .level = level, .inside = -outside / radius, .offset = offset};
    }
  }
  for (size_t i = 0; i < rimCount; ++i) {
    if (rims[i].x > top.level) top.crevice = std::max(top.crevice, fade(0, 0.12F, rims[i].y));
  }
  return top;
}

vec2 markAt(vec2 uv, ivec2 count, float share, vec2 halfSize, uint32_t seed) {
  const float up = wrapped(uv.y) * count.y;
  const int row = static_cast<int>(up);
  // Rows are staggered, or the marks would stand in columns.
  const vec2 p(wrapped(uv.x + unitFloat(latticeHash(-1, row, seed))) * count.x, up);
  const ivec2 cell(p);
  const uint32_t id = latticeHash(cell.x, row, seed);
  const vec2 draw = unitSquare(hash(id));
  if (draw.x >= share) return vec2(100);
  const vec2 size = halfSize * vec2(count) * (0.4F + 0.6F * draw.y);
  const vec2 centre = 0.5F + (unitSquare(id) - 0.5F) * glm::max(1.0F - 2.5F * size, 0.0F);
  return (p - vec2(cell) - centre) / size;
}

Terrace terraceAt(float level) {
  const int step = static_cast<int>(level + 64);
  const float within = level + 64 - step;
  const float riser = glm::smoothstep(0.8F, 1.0F, within);
  return {step - 64 + riser, unitFloat(hash(step)), glm::smoothstep(0.6F, 0.9F, within) * fade(0.92F, 1, within)};
}

}  // namespace sylva
