#pragma once

#include <functional>
#include <optional>

#include "world/terrain.h"

namespace sylva {

inline constexpr float kGravity = 9.81F;

/// A river at one point of its middle line.
struct RiverNode {
  vec2 place{0};
  /// A unit vector downstream.
  vec2 heading{0};
  /// Metres from the source.
  float along = 0;
  /// It never rises downstream.
  float level = 0;
  float halfWidth = 0;
  float depth = 0;
  float speed = 0;
  float foam = 0;
  /// How many falls lie upstream.
  int reach = 0;
};

/// Where water leaves a river's bed.
struct Lip {
  vec3 middle;
  vec2 heading;
  float halfWidth;
  float speed;
  float drop;

  [[nodiscard]] float flightSeconds() const;
  /// Of the jet's middle, in free fall.
  [[nodiscard]] vec3 placeAfter(float seconds) const;
};

struct RiverCourse {
  std::vector<RiverNode> nodes;
  std::vector<Lip> lips;
};

/// Lays a river just below the ground that it crosses. `joined` gives the level of any other water at a place, which
/// the river then shares.
RiverCourse planCourse(const River& river, const Ground& ground,
                       const std::function<std::optional<float>(vec2)>& joined);

}  // namespace sylva
