#include "world/contact.h"

#include <algorithm>
#include <cmath>

#include "core/tangents.h"

namespace sylva {
namespace {

constexpr float kTouching = 1e-4F;

/// The nearest of some pairs of points: one on a capsule's axis, and one on a shape.
struct NearestPair {
  vec3 onAxis{0};
  vec3 onShape{0};
  float square = kNever;

  void offer(const vec3& axisPoint, const vec3& shapePoint) {
    const float offered = glm::dot(axisPoint - shapePoint, axisPoint - shapePoint);
    if (offered < square) *this = {axisPoint, shapePoint, offered};
  }

  void offerSegment(const Capsule& capsule, const vec3& from, const vec3& to) {
    const vec3 axis = capsule.to - capsule.from;
    const vec3 across = glm::cross(axis, to - from);
    const float skew = glm::dot(across, across);
    const float share = skew > 0 ? glm::dot(glm::cross(from - capsule.from, to - from), across) / skew : 0;
    const vec3 onSegment = nearestOnSegment(from, to, capsule.from + axis * glm::clamp(share, 0.0F, 1.0F));
    offer(nearestOnSegment(capsule.from, capsule.to, onSegment), onSegment);
  }

  /// `otherwise` serves when the points are too close to give a direction.
  [[nodiscard]] Gap gap(float radius, const vec3& otherwise) const {
    const float distance = std::sqrt(square);
    return {onShape, distance > 0.1F * kTouching ? (onAxis - onShape) / distance : otherwise, distance - radius};
  }
};

Capsule moved(const Capsule& capsule, const vec3& by) { return {capsule.from + by, capsule.to + by, capsule.radius}; }

Triangle moved(Triangle triangle, const vec3& by) {
  for (vec3& corner : triangle.corners) corner += by;
  return triangle;
}

/// The gap between convex shapes is a convex function of the range, so Newton's steps never go past the first touch.
template <typename Shape>
std::optional<Impact> advance(const Capsule& capsule, const vec3& direction, float range, const Shape& shape) {
  constexpr int kMaxSteps = 32;
  float gone = 0;
  vec3 normal = -direction;
  for (int step = 0;; ++step) {
    // Worked about the capsule, since floats are coarse far from the world's origin.
    const vec3 origin = capsule.from + direction * gone;
    const Gap gap = gapBetween(moved(capsule, -capsule.from), moved(moved(shape, -capsule.from), -direction * gone));
    const bool touching = gap.width < kTouching || step == kMaxSteps;
    if (step == 0 || glm::dot(gap.normal, direction) < 0) normal = gap.normal;
    const float closing = -glm::dot(gap.normal, direction);
    if (closing < 1e-5F && (step == 0 || !touching)) return std::nullopt;
    if (touching) return Impact{origin + gap.point, normal, gone};
    gone += gap.width / closing;
    if (!(gone <= range)) return std::nullopt;
  }
}

}  // namespace

Gap gapBetween(const Capsule& capsule, const Capsule& shape) {
  NearestPair pair;
  pair.offerSegment(capsule, shape.from, shape.to);
  const vec3 axis = shape.to - shape.from;
  vec3 across = glm::cross(capsule.to - capsule.from, axis);
  if (across == vec3(0)) across = glm::cross(axis, std::abs(axis.z) > std::abs(axis.y) ? vec3(0, 1, 0) : vec3(0, 0, 1));
  Gap gap = pair.gap(capsule.radius + shape.radius, unitNormal(across));
  gap.point += gap.normal * shape.radius;
  return gap;
}

Gap gapBetween(const Capsule& capsule, const Triangle& shape) {
  const vec3 front = unitNormal(shape.facing());
  const vec3 axis = capsule.to - capsule.from;
  if (const float share = shape.rangeFrom(capsule.from, axis); share <= 1) {
    const float behind = glm::dot(front, axis) * (glm::dot(front, axis) > 0 ? share : share - 1);
    return {capsule.from + axis * share, front, -behind - capsule.radius};
  }
  NearestPair pair;
  for (const vec3& end : {capsule.from, capsule.to}) pair.offer(end, shape.nearestTo(end));
  for (int i = 0; i < 3; ++i) pair.offerSegment(capsule, shape.corners[i], shape.corners[(i + 1) % 3]);
  return pair.gap(capsule.radius, front);
}

std::optional<Impact> sweep(const Capsule& capsule, const vec3& direction, float range, const Capsule& shape) {
  return advance(capsule, direction, range, shape);
}

std::optional<Impact> sweep(const Capsule& capsule, const vec3& direction, float range, const Triangle& shape) {
  if (capsule.radius == 0 && capsule.from == capsule.to) {
    const float met = shape.rangeFrom(capsule.from, direction);
    if (met > range || met == kNever) return std::nullopt;
    return Impact{capsule.from + direction * met,
                  glm::faceforward(unitNormal(shape.facing()), direction, shape.facing()), met};
  }
  Extent extent;
  for (const vec3& corner : shape.corners) extent.add(corner);
  if (extent.rangeFrom(extentOf(capsule), direction) > range) return std::nullopt;
  return advance(capsule, direction, range, shape);
}

Extent extentOf(const Capsule& capsule) {
  const float reach = capsule.radius + kTouching;
  return {glm::min(capsule.from, capsule.to) - reach, glm::max(capsule.from, capsule.to) + reach};
}

std::vector<Triangle> trianglesOf(const ModelLevel& level) {
  std::vector<Triangle> triangles;
  for (const ModelPart& part : level.parts) {
    const auto corner = [&](size_t i) { return part.mesh.positions[part.mesh.indices[i]]; };
    for (size_t i = 0; i + 2 < part.mesh.indices.size(); i += 3) {
      triangles.push_back({{corner(i), corner(i + 1), corner(i + 2)}});
    }
  }
  return triangles;
}

}  // namespace sylva
