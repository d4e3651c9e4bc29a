#pragma once

#include <cstdint>

#include "core/vec.h"

namespace sylva {

/// Mixes 32 bits so that each input bit reaches every output bit.
constexpr uint32_t hash(uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

constexpr uint32_t hash(uint32_t a, uint32_t b) { return hash(a ^ hash(b + 0x9e3779b9U)); }

/// A hash as a number in [0, 1).
constexpr float unitFloat(uint32_t bits) { return static_cast<float>(bits >> 8U) * 0x1p-24F; }

/// Random numbers that are the same with every standard library. Draw in separate statements or inside braces:
/// compilers evaluate a call's arguments in different orders.
class Random {
 public:
  explicit Random(uint32_t seed) : state_(hash(seed, 1)) {}

  uint32_t bits() { return hash(state_ += 0x9e3779b9U); }
  float unit() { return unitFloat(bits()); }
  float between(float low, float high) { return low + (high - low) * unit(); }

 private:
  uint32_t state_;
};

/// Gradient noise in -1..1, with features one unit across. It repeats along each axis whose `period` is above 0.
float gradientNoise(vec2 p, uint32_t seed, ivec2 period = {0, 0});

/// Octaves of gradient noise, each twice as fine and half as strong as the last; in -1..1.
float fractalNoise(vec2 p, int octaves, uint32_t seed, ivec2 period = {0, 0});

}  // namespace sylva
