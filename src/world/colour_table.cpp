#include "world/colour_table.h"

#include <utility>

namespace sylva {
namespace {

/// The row below a colour along each axis, and the way to the next.
std::pair<ivec3, vec3> placeIn(const ColourTable::Part& part, const vec3& colour) {
  const vec3 place = glm::clamp((colour - part.low) / (part.high - part.low), 0.0F, 1.0F) * (part.size - 1.0F);
  const ivec3 below = glm::min(ivec3(place), part.size - 2);
  return {below, place - vec3(below)};
}

}  // namespace

vec3 ColourTable::apply(vec3 colour) const {
  if (curves.size > 0) {
    const auto [below, way] = placeIn(curves, colour);
    for (int i = 0; i < 3; ++i) colour[i] = glm::mix(curves.rows[below[i]][i], curves.rows[below[i] + 1][i], way[i]);
  }
  if (cube.size == 0) return colour;
  const auto [below, way] = placeIn(cube, colour);
  vec3 sum(0);
  for (int i = 0; i < 8; ++i) {
    const ivec3 corner(i % 2, i / 2 % 2, i / 4);
    const ivec3 at = below + corner;
    const vec3 shares = glm::mix(1.0F - way, way, vec3(corner));
    sum += cube.rows[(at.z * cube.size + at.y) * cube.size + at.x] * (shares.x * shares.y * shares.z);
  }
  return sum;
}

}  // namespace sylva
