#include "foliage/sprig_places.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <span>

namespace sylva {
namespace {

SprigPlace placeOf(const Mesh& cards, uint32_t triangle) {
  const uint32_t* corners = &cards.indices[size_t{3} * triangle];
  const vec3& origin = cards.positions[corners[0]];
  const vec2& originUv = cards.uvs[corners[0]];
  const glm::mat2x3 axes = glm::mat2x3(cards.positions[corners[1]] - origin, cards.positions[corners[2]] - origin) *
                           glm::inverse(glm::mat2(cards.uvs[corners[1]] - originUv, cards.uvs[corners[2]] - originUv));
  SprigPlace place{origin + axes * (vec2(0.5F, 0) - originUv), 0, {0, 0, 0, 1}, triangle, 0, corners[0]};
  const vec3 facing = glm::cross(axes[0], axes[1]);
  if (!(glm::length(facing) > 1e-12F)) return place;
  const vec3 up = glm::normalize(axes[1]);
  const glm::quat turn = glm::quat_cast(glm::mat3(glm::cross(up, glm::normalize(facing)), up, glm::normalize(facing)));
  place.width = glm::length(axes[1]);
  place.rotation = {turn.x, turn.y, turn.z, turn.w};
  return place;
}

}  // namespace

std::vector<SprigPlace> sprigPlacesOf(const Mesh& cards) {
  std::vector<SprigPlace> places;
  uint32_t lastVertex = 0;
  for (uint32_t triangle = 0; triangle < cards.triangleCount(); ++triangle) {
    const auto [least, most] = std::ranges::minmax(std::span(cards.indices).subspan(size_t{3} * triangle, 3));
    if (triangle == 0 || least > lastVertex) places.push_back(placeOf(cards, triangle));
    lastVertex = std::max(lastVertex, most);
    ++places.back().triangleCount;
  }
  return places;
}

}  // namespace sylva
