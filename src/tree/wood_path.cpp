#include "tree/wood_path.h"

#include <algorithm>

namespace sylva {
namespace {

constexpr double kShortestSection = 1e-6;

dvec3 unitOr(const dvec3& v, const dvec3& otherwise) {
  const double length = glm::length(v);
  return length > 1e-9 ? v / length : otherwise;
}

}  // namespace

void WoodPath::add(const Point& point, bool end) {
  if (knots_.empty()) return knots_.push_back({point});
  Knot& before = knots_.back();
  const dvec3 step = point.centre - before.point.centre;
  if (!end && glm::length(step) < std::max(point.radius / 2, kShortestSection)) return;
  before.point.heading = unitOr(step, before.point.heading);
  const Knot knot{{point.centre, point.radius, point.sway, before.point.heading},
                  before.distance + std::max(glm::length(step), kShortestSection)};
  knots_.push_back(knot);
}

void WoodPath::finish(Scratch<double>& distances) {
  distances.assign(1, 0);
  for (size_t i = 1; i + 1 < knots_.size(); ++i) {
    Knot& knot = knots_[i];
    const double turn = glm::distance(knots_[i - 1].point.heading, knot.point.heading);
    const double room = std::min(knot.distance - knots_[i - 1].distance, knots_[i + 1].distance - knot.distance) / 2;
    // A parabola passes its corner at a quarter of its reach times the turn.
    const double reach = std::min(room, 2 * knot.point.radius / std::max(turn, 1e-9));
    const double cut = reach * turn / 4 / toleranceAt(knot.point.centre.y);
    const int steps = cut > 12 ? 2 : cut > 2 ? 1 : 0;
    knot.arc = steps > 0 ? reach : 0;
    for (int k = -steps; k <= steps; ++k) distances.push_back(knot.distance + knot.arc * k / std::max(steps, 1));
  }
  distances.push_back(length());
}

WoodPath::Point WoodPath::at(double distance) const {
  const auto after = std::ranges::upper_bound(knots_.begin() + 1, knots_.end() - 1, distance, {}, &Knot::distance);
  const Knot& a = after[-1];
  const Knot& b = after[0];
  const double t = std::clamp((distance - a.distance) / (b.distance - a.distance), 0.0, 1.0);
  Point point{glm::mix(a.point.centre, b.point.centre, t), std::lerp(a.point.radius, b.point.radius, t),
              glm::clamp(glm::mix(a.point.sway, b.point.sway, static_cast<float>(t)), 0.0F, 1.0F), a.point.heading};

  const auto corner = t < 0.5 ? after - 1 : after;
  const double offset = distance - corner->distance;
  if (corner == knots_.begin() || corner + 1 == knots_.end() || std::abs(offset) > corner->arc) return point;
  const dvec3& in = corner[-1].point.heading;
  const dvec3& out = corner->point.heading;
  const double u = corner->arc > 0 ? (1 + offset / corner->arc) / 2 : 0.5;
  point.centre = corner->point.centre + (out * (u * u) - in * ((1 - u) * (1 - u))) * corner->arc;
  point.heading = unitOr(glm::mix(in, out, u), out);
  return point;
}

}  // namespace sylva
