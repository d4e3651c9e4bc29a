#pragma once

#include <cmath>
#include <cstdint>

namespace sylva {

/// Ez Tree's random numbers: Marsaglia's multiply-with-carry pair, with JavaScript's signed 32-bit state.
class EzRandom {
 public:
  /// Any finite seed will do. Its fraction counts.
  explicit EzRandom(double seed) : z_(wrap(987654321 - seed)), w_(wrap(123456789 + seed)) {}

  uint32_t word() {
    ++draws_;
    z_ = advance(z_, 36969);
    w_ = advance(w_, 18000);
    return (z_ << 16U) | (w_ & 0xffffU);
  }

  /// In [0, 1).
  double unit() { return word() * 0x1p-32; }

  /// From -a to a.
  double spread(double a) { return (2 * a) * unit() - a; }

  [[nodiscard]] uint64_t draws() const { return draws_; }

 private:
  static uint32_t wrap(double x) { return static_cast<uint32_t>(static_cast<int64_t>(std::fmod(x, 0x1p32))); }

  static uint32_t advance(uint32_t state, uint32_t factor) {
    return factor * (state & 0xffffU) + static_cast<uint32_t>(static_cast<int32_t>(state) >> 16);
  }

  uint32_t z_;
  uint32_t w_;
  uint64_t draws_ = 0;
};

}  // namespace sylva
