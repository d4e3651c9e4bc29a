#include "core/noise.h"

namespace sylva {
namespace {

uint32_t wrap(int cell, int period) { return period > 0 ? (cell % period + period) % period : cell; }

inline float slopeAt(uint32_t corner, vec2 offset) {
  const vec2 gradient = vec2(corner & 0xffffU, corner >> 16U) * (2.0F / 0xffff) - 1.0F;
  return glm::dot(gradient, offset);
}

}  // namespace

float gradientNoise(vec2 p, uint32_t seed, ivec2 period) {
  const vec2 corner = glm::floor(p);
  const ivec2 cell(corner);
  const vec2 f = p - corner;
  const vec2 ease = f * f * f * (f * (f * 6.0F - 15.0F) + 10.0F);
  const uint32_t left = wrap(cell.x, period.x);
  const uint32_t right = wrap(cell.x + 1, period.x);
  const uint32_t near = hash(wrap(cell.y, period.y), seed);
  const uint32_t far = hash(wrap(cell.y + 1, period.y), seed);
  return glm::mix(glm::mix(slopeAt(hash(left ^ near), f), slopeAt(hash(right ^ near), f - vec2(1, 0)), ease.x),
                  glm::mix(slopeAt(hash(left ^ far), f - vec2(0, 1)), slopeAt(hash(right ^ far), f - 1.0F), ease.x),
                  ease.y);
}

float fractalNoise(vec2 p, int octaves, uint32_t seed, ivec2 period) {
  float sum = 0;
  float total = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    const int frequency = 1 << octave;
    const float weight = 1.0F / frequency;
    sum += weight * gradientNoise(p * static_cast<float>(frequency), hash(seed, octave), period * frequency);
    total += weight;
  }
  return sum / total;
}

}  // namespace sylva
