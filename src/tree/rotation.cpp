#include "tree/rotation.h"

#include <algorithm>
#include <limits>

namespace sylva {

Quat lockGimbal(const Quat& q) {
  const dvec3 up = axisY(q);
  const SinCos x = sinCos(std::atan2(up.z, up.y) / 2);
  const SinCos y = sinCos(std::asin(std::clamp(axisZ(q).x, -1.0, 1.0)) / 2);
  return {x.sin * y.cos, x.cos * y.sin, x.sin * y.sin, x.cos * y.cos};
}

Arc::Arc(const Quat& from, const Quat& to) : from_(from) {
  const double cosine = glm::dot(from, to);
  const Quat across = (cosine < 0 ? -to : to) - from * std::abs(cosine);
  const double sine = glm::length(across);
  // Below this, three.js's 1 - cos^2 rounds to nothing.
  if (sine < 1e-8) return;
  tangent_ = across * (1 / sine);
  angle_ = std::atan(sine / std::abs(cosine));
}

Quat turnTowards(const Quat& from, const Quat& to, double limit) {
  const Arc arc(from, to);
  if (arc.turn() == 0) return from;
  return limit >= arc.turn() ? to : glm::normalize(arc.at(limit / arc.turn()));
}

Quat aimAt(const dvec3& direction) {
  if (direction.y + 1 < std::numeric_limits<double>::epsilon()) return {0, 0, 1, 0};
  return glm::normalize(Quat(direction.z, 0, -direction.x, direction.y + 1));
}

}  // namespace sylva
