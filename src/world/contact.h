#pragma once

#include <optional>
#include <vector>

#include "core/triangle_tree.h"
#include "world/world.h"

namespace sylva {

/// Where a capsule is nearest to one convex shape.
struct Gap {
  /// On the shape.
  vec3 point{0};
  /// The way that takes the capsule from it.
  vec3 normal{0, 1, 0};
  /// Negative where they overlap.
  float width = kNever;
};

Gap gapBetween(const Capsule& capsule, const Capsule& shape);

/// A capsule whose axis goes through the triangle is led out of the front.
Gap gapBetween(const Capsule& capsule, const Triangle& shape);

struct Impact {
  vec3 point{0};
  vec3 normal{0, 1, 0};
  float range = 0;
};

/// The first touch within `range` along a unit `direction`. A capsule that starts in touch meets the shape at once if
/// it moves inwards, and otherwise not at all.
std::optional<Impact> sweep(const Capsule& capsule, const vec3& direction, float range, const Capsule& shape);
std::optional<Impact> sweep(const Capsule& capsule, const vec3& direction, float range, const Triangle& shape);

Extent extentOf(const Capsule& capsule);

/// Of all its parts.
std::vector<Triangle> trianglesOf(const ModelLevel& level);

}  // namespace sylva
