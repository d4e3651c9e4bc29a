#pragma once

#include <algorithm>

#include "tree/rotation.h"
#include "tree/scratch.h"

namespace sylva {

/// A limb's centre line, in metres: the skeleton's straight sections, with the corners that would show cut by arcs. An
/// arc stays within half a radius of its corner, so whatever grows from the sections still starts inside the wood.
class WoodPath {
 public:
  struct Point {
    dvec3 centre;
    double radius = 0;
    vec4 sway{0};
    dvec3 heading{0, 1, 0};
  };

  /// How far full detail may stray at a height. What is out of reach is never seen at arm's length.
  static double toleranceAt(double height) { return 0.001 + 0.0007 * std::max(height, 0.0); }

  void clear() { knots_.clear(); }
  /// Passes over a point so near the last that their rings would cut each other, unless it is the `end`.
  void add(const Point& point, bool end);
  /// Call once after the last `add`. Replaces `distances` with those at which rings are needed, in order.
  void finish(Scratch<double>& distances);

  [[nodiscard]] double length() const { return knots_.back().distance; }
  [[nodiscard]] Point at(double distance) const;

 private:
  struct Knot {
    /// Its heading is that of the section that follows.
    Point point;
    double distance = 0;
    /// How far its arc reaches along either section.
    double arc = 0;
  };

  Scratch<Knot> knots_;
};

}  // namespace sylva
