#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/vec.h"

namespace sylva {

using glm::dvec3;

/// A unit quaternion, (x, y, z, w).
using Quat = glm::dvec4;

/// JavaScript's rounding: halves go up.
inline double roundHalfUp(double x) {
  const double below = std::floor(x);
  return x - below < 0.5 ? below : below + 1;
}

struct SinCos {
  double sin;
  double cos;
};

/// Good to about 2e-16. Growth spends most of its time here, and inline it is several times as fast as libm's.
inline SinCos sinCos(double angle) {
  if (!(std::abs(angle) < 1e5)) return {std::sin(angle), std::cos(angle)};
  // Adding 1.5 * 2^52 rounds to whole half turns and leaves their parity in the last bit.
  const double shifted = angle * std::numbers::inv_pi + 0x1.8p52;
  const double halfTurns = shifted - 0x1.8p52;
  const uint64_t flip = std::bit_cast<uint64_t>(shifted) << 63U;
  // Pi in two parts, of which the first multiplies exactly.
  const double x = (angle - halfTurns * 0x1.921fb544p1) - halfTurns * 0x1.0b4611a626331p-33;

  // The Taylor series of (sin x / x, cos x), side by side and grouped so that the products overlap.
  using Pair = double __attribute__((vector_size(16)));
  const auto term = [](double factorial, int n) { return Pair{1 / (factorial * (n + 1)), 1 / factorial}; };
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double x8 = x4 * x4;
  const Pair low = (term(1, 0) - term(2, 2) * x2) + (term(24, 4) - term(720, 6) * x2) * x4;
  const Pair middle =
      (term(40320, 8) - term(3628800, 10) * x2) + (term(479001600, 12) - term(87178291200, 14) * x2) * x4;
  const Pair high = (term(20922789888e3, 16) - term(6402373705728e3, 18) * x2) + term(243290200817664e4, 20) * x4;
  const Pair sum = low + (middle + high * x8) * x8;
  const auto flipped = [flip](double value) { return std::bit_cast<double>(std::bit_cast<uint64_t>(value) ^ flip); };
  return {flipped(sum[0] * x), flipped(sum[1])};
}

/// The Hamilton product: `q` acts first.
inline Quat product(const Quat& p, const Quat& q) {
  return {p.x * q.w + p.w * q.x + p.y * q.z - p.z * q.y, p.y * q.w + p.w * q.y + p.z * q.x - p.x * q.z,
          p.z * q.w + p.w * q.z + p.x * q.y - p.y * q.x, p.w * q.w - p.x * q.x - p.y * q.y - p.z * q.z};
}

// Where a rotation takes the unit axes.

template <typename Real>
glm::vec<3, Real> axisX(const glm::vec<4, Real>& q) {
  return {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)};
}

template <typename Real>
glm::vec<3, Real> axisY(const glm::vec<4, Real>& q) {
  return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}

template <typename Real>
glm::vec<3, Real> axisZ(const glm::vec<4, Real>& q) {
  return {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
}

/// `q` at gimbal lock, as Ez Tree's conversion to Euler angles leaves it.
Quat lockGimbal(const Quat& q);

/// What is left of `q` after Ez Tree has stored it as XYZ Euler angles: the same rotation, except near gimbal lock.
inline Quat throughAngles(const Quat& q) { return std::abs(axisZ(q).x) < 0.9999999 ? q : lockGimbal(q); }

/// The shorter great arc between two rotations, for blending them many times.
class Arc {
 public:
  Arc() = default;
  Arc(const Quat& from, const Quat& to);

  /// `from` at 0 and `to` at 1. It goes on beyond both.
  [[nodiscard]] Quat at(double t) const {
    const SinCos turned = sinCos(t * angle_);
    return from_ * turned.cos + tangent_ * turned.sin;
  }

  /// The angle of the rotation from one end to the other.
  [[nodiscard]] double turn() const { return 2 * angle_; }

 private:
  Quat from_{0, 0, 0, 1};
  Quat tangent_{0};
  double angle_ = 0;
};

/// `from`, turned by at most `limit` radians towards `to`.
Quat turnTowards(const Quat& from, const Quat& to, double limit);

/// The shortest turn from +Y to a unit vector.
Quat aimAt(const dvec3& direction);

}  // namespace sylva
