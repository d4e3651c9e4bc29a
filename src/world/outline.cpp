#include "world/outline.h"

#include <algorithm>
#include <cmath>

#include "world/spline.h"

namespace sylva {
namespace {

constexpr int kStepsPerSpan = 6;

}  // namespace

Outline::Outline(std::span<const vec2> points, bool closed) : closed_(closed) {
  if (points.empty()) return;
  const int count = static_cast<int>(points.size());
  const auto point = [&](int i) { return points[closed ? (i + count) % count : std::clamp(i, 0, count - 1)]; };
  // Each tangent is as long as its own span, so that a short span beside a long one makes no loop.
  const auto heading = [&](int i) {
    const vec2 chord = point(i + 1) - point(i - 1);
    return chord / std::max(glm::distance(point(i + 1), point(i)) + glm::distance(point(i), point(i - 1)), 1e-6F);
  };
  const int spans = closed ? count : count - 1;
  for (int i = 0; i < spans; ++i) {
    const float length = glm::distance(point(i), point(i + 1));
    for (int step = 0; step < kStepsPerSpan; ++step) {
      const float t = static_cast<float>(step) / kStepsPerSpan;
      corners_.push_back(hermite(point(i), heading(i) * length, point(i + 1), heading(i + 1) * length, t));
    }
  }
  corners_.push_back(point(spans));
  for (const vec2 corner : corners_) {
    low_ = glm::min(low_, corner);
    high_ = glm::max(high_, corner);
  }
}

float Outline::distance(vec2 place, float reach) const {
  if (corners_.empty() || glm::distance(place, glm::clamp(place, low_, high_)) >= reach) return reach;
  return std::min(glm::distance(place, nearest(place)), reach);
}

vec2 Outline::nearest(vec2 place) const {
  vec2 shortest = place - corners_[0];
  float least = glm::dot(shortest, shortest);
  for (size_t i = 1; i < corners_.size(); ++i) {
    const vec2 side = corners_[i] - corners_[i - 1];
    vec2 offset = place - corners_[i - 1];
    const float along = glm::dot(offset, side);
    if (along <= 0) continue;
    const float length = glm::dot(side, side);
    offset -= along < length ? side * (along / length) : side;
    if (const float squared = glm::dot(offset, offset); squared < least) {
      least = squared;
      shortest = offset;
    }
  }
  return place - shortest;
}

std::vector<vec2> Outline::walk(float step) const {
  std::vector<vec2> points{corners_[0]};
  for (size_t i = 1; i < corners_.size(); ++i) {
    const int steps = static_cast<int>(std::ceil(glm::distance(corners_[i - 1], corners_[i]) / step));
    for (int k = 1; k <= steps; ++k)
      points.push_back(glm::mix(corners_[i - 1], corners_[i], static_cast<float>(k) / steps));
  }
  return points;
}

bool Outline::encloses(vec2 place) const {
  bool inside = false;
  for (size_t i = 1; closed_ && i < corners_.size(); ++i) {
    const vec2 a = corners_[i - 1];
    const vec2 b = corners_[i];
    if ((a.y > place.y) != (b.y > place.y) && place.x < glm::mix(a.x, b.x, (place.y - a.y) / (b.y - a.y))) {
      inside = !inside;
    }
  }
  return inside;
}

float Region::depth(vec2 place) const {
  if (area_.points.empty()) return kFarAway;
  const float distance = outline_.distance(place);
  return area_.radius + (outline_.encloses(place) ? distance : -distance);
}

std::pair<vec2, vec2> Region::bounds() const {
  if (area_.points.empty()) return {vec2(-kFarAway), vec2(kFarAway)};
  return {outline_.bounds().first - area_.radius, outline_.bounds().second + area_.radius};
}

float Region::share(vec2 place) const {
  const auto [low, high] = bounds();
  return place == glm::clamp(place, low, high) ? glm::smoothstep(0.0F, std::max(area_.softness, 1e-3F), depth(place))
                                               : 0;
}

PathMap::PathMap(std::span<const Path> paths) {
  for (const Path& path : paths) ways_.push_back({Outline(path.points, path.closed), path.width / 2, path.verge});
}

float PathMap::distance(vec2 place, float reach) const {
  float nearest = reach;
  for (const Way& way : ways_) {
    nearest = std::min(nearest, way.outline.distance(place, reach + way.halfWidth) - way.halfWidth);
  }
  return nearest;
}

vec2 PathMap::middle(vec2 place) const {
  const auto toSoil = [place](const Way& way) { return way.outline.distance(place) - way.halfWidth; };
  return std::ranges::min_element(ways_, {}, toSoil)->outline.nearest(place);
}

bool PathMap::obstructs(vec2 place, float radius) const {
  return std::ranges::any_of(ways_, [&](const Way& way) {
    const float room = way.halfWidth + way.verge + radius;
    return way.outline.distance(place, room) < room;
  });
}

}  // namespace sylva
