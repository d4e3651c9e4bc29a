#include "foliage/sprig.h"

#include <algorithm>
#include <array>

#include "foliage/flatten.h"

namespace sylva {

void fitToCard(Sprig& sprig) {
  // A clear margin keeps filtering from cutting a leaf at the card's edge.
  constexpr float kFill = 0.985F;
  float reach = 0;
  for (Mesh* mesh : {&sprig.wood, &sprig.leaves}) {
    for (vec3& position : mesh->positions) {
      const vec2 place = vec2(position) * 6.0F + 0.37F;
      const vec3 crook(gradientNoise(place, 1), gradientNoise(place, 2), 0);
      position += crook * (0.03F * glm::smoothstep(0.0F, 0.1F, position.y));
      reach = std::max({reach, 2 * std::abs(position.x), position.y});
    }
  }
  for (Mesh* mesh : {&sprig.wood, &sprig.leaves}) {
    for (vec3& position : mesh->positions) position *= kFill / reach;
  }
}

Canvas bakeSprig(const Sprig& sprig, int size) {
  const bool needles = sprig.leafShape == nullptr;
  const std::array layers{Layer{.mesh = &sprig.wood, .roughness = 0.8F, .mottle = 0.6F},
                          Layer{&sprig.leaves, sprig.leafRoughness, needles ? 0.6F : 1, sprig.leafShape, 0.16F}};
  Canvas canvas(size, size, {.coverage = 0});
  flatten(canvas, layers, {.bottomLeft = {-0.5F, 0}});
  occlude(canvas, 1, 0.07F);
  bleed(canvas);
  return canvas;
}

Curve shootFrom(const vec3& start, const vec3& heading, float length, const vec3& bend) {
  return {start, start + heading * (length / 2), start + glm::normalize(heading + bend) * length};
}

vec3 turned(const vec3& heading, float angle) {
  return rotate(vec4(0, 0, std::sin(angle / 2), std::cos(angle / 2)), heading);
}

}  // namespace sylva
