#include "foliage/seasons.h"

#include <bit>

#include "core/noise.h"
#include "core/shading/shared.h"
#include "foliage/shapes.h"

namespace sylva {
namespace {

struct Year {
  Seasonal<float> abundance{{1, 1, 1, 1, 1}};
  Seasonal<float> height{{1, 1, 1, 1, 1}};
  /// The share that has died back, and that part's colour for a luminance of 1 in summer.
  Seasonal<float> withered{};
  vec3 witheredColour{0};
};

Year yearOf(CoverKind kind) {
  constexpr vec3 kStraw(1.42F, 1.22F, 0.78F);
  using enum CoverKind;
  switch (kind) {
    case Grass:
      return {.height = {{0.6F, 1, 0.9F, 0.75F, 0.5F}},
              .withered = {{0, 0, 0.35F, 0.55F, 0.72F}},
              .witheredColour = kStraw};
    case Tussocks:
    case Reeds:
      return {
          .height = {{0.7F, 1, 1, 0.9F, 0.75F}}, .withered = {{0.1F, 0, 0.55F, 0.85F, 1}}, .witheredColour = kStraw};
    case Fern:
      return {
          {{0.8F, 1, 1, 0.9F, 0.7F}}, {{0.9F, 1, 0.95F, 0.7F, 0.35F}}, {{0, 0, 0.55F, 0.92F, 1}}, {1.45F, 0.8F, 0.33F}};
    case Herbs:
      return {
          {{1.2F, 1, 0.6F, 0.3F, 0.15F}}, {{1, 1, 0.9F, 0.8F, 0.7F}}, {{0, 0, 0.3F, 0.4F, 0.3F}}, {1.9F, 1.4F, 0.3F}};
    case Flowers:
      return {.abundance = {{0.7F, 1, 0.1F, 0, 0}}, .height = {{0.6F, 1, 0.9F, 1, 1}}};
    case Leaves:
      return {.abundance = {{0.8F, 1, 2, 2.5F, 2}}};
    default:
      return {};
  }
}

}  // namespace

vec3 fallenLeafColour(Season season, uint32_t seed) {
  constexpr std::array<vec3, 5> kAgeing{{{0.44F, 0.29F, 0.04F},
                                         {0.38F, 0.15F, 0.025F},
                                         {0.21F, 0.09F, 0.034F},
                                         {0.16F, 0.095F, 0.048F},
                                         {0.1F, 0.06F, 0.034F}}};
  constexpr Seasonal<float> kLeastAge{{2, 2, 0, 0.6F, 2}};
  Random random(seed);
  const float age = kLeastAge[season] + 1.99F * random.unit();
  return colourAlong(kAgeing, age) * random.between(0.65F, 1.15F);
}

float abundanceOf(CoverKind kind, Season season) { return yearOf(kind).abundance[season]; }

void weatherCover(Mesh& mesh, CoverKind kind, Season season) {
  const Year year = yearOf(kind);
  if (season == Season::Summer || coverHabitOf(kind).translucency < 1) return;
  const float height = year.height[season];
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    mesh.positions[i].y *= height;
    mesh.normals[i] = glm::normalize(mesh.normals[i] * vec3(height, 1, height));
    // Blades that sway as one also wither as one.
    const float luck = unitFloat(hash(std::bit_cast<uint32_t>(mesh.sway[i].z)));
    const float withered = glm::clamp(2 * year.withered[season] - luck, 0.0F, 1.0F);
    vec3& colour = mesh.colours[i];
    if (season == Season::Spring && kind != CoverKind::Flowers) colour *= vec3(1.12F, 1.2F, 0.85F);
    colour = glm::min(glm::mix(colour, year.witheredColour * shading::luminance(colour), withered), 1.0F);
  }
}

}  // namespace sylva
