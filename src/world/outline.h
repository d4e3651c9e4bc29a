#pragma once

#include <span>
#include <utility>
#include <vector>

#include "world/scene.h"

namespace sylva {

/// Further than anything in a scene, in metres.
inline constexpr float kFarAway = 1e6F;

/// A point, or a smooth line through several, on the map.
class Outline {
 public:
  Outline(std::span<const vec2> points, bool closed);

  [[nodiscard]] std::pair<vec2, vec2> bounds() const { return {low_, high_}; }

  /// The distance to the line, or `reach` if that is less. A small `reach` makes far places quick.
  [[nodiscard]] float distance(vec2 place, float reach = kFarAway) const;

  /// The line's nearest point. The line must have one.
  [[nodiscard]] vec2 nearest(vec2 place) const;

  /// Points along it, about `step` apart. It must have one.
  [[nodiscard]] std::vector<vec2> walk(float step) const;

  /// Whether the line is closed and goes round `place`.
  [[nodiscard]] bool encloses(vec2 place) const;

 private:
  std::vector<vec2> corners_;
  bool closed_;
  vec2 low_{kFarAway};
  vec2 high_{-kFarAway};
};

/// An `Area`, ready to be measured.
class Region {
 public:
  explicit Region(const Area& area) : area_(area), outline_(area.points, area.closed) {}

  /// How far inside the area a place is, in metres; negative outside.
  [[nodiscard]] float depth(vec2 place) const;

  /// The corners of a box that holds it.
  [[nodiscard]] std::pair<vec2, vec2> bounds() const;

  /// 1 well inside, 0 outside, and between them in the soft band just within the border.
  [[nodiscard]] float share(vec2 place) const;

 private:
  Area area_;
  Outline outline_;
};

/// A scene's paths, ready to be measured.
class PathMap {
 public:
  explicit PathMap(std::span<const Path> paths);

  /// The distance to the nearest bare soil, negative on it; at most `reach`.
  [[nodiscard]] float distance(vec2 place, float reach) const;

  /// The nearest point on the middle of a path, of which there must be one.
  [[nodiscard]] vec2 middle(vec2 place) const;

  /// Whether something of this radius would stand on a path or its verge.
  [[nodiscard]] bool obstructs(vec2 place, float radius) const;

 private:
  struct Way {
    Outline outline;
    float halfWidth;
    float verge;
  };
  std::vector<Way> ways_;
};

}  // namespace sylva
