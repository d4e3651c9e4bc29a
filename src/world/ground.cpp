#include "world/ground.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sylva {

float landHeightAt(const Ground& ground, vec2 place) {
  constexpr float kHandOver = 4;
  const float beyond = (std::max(std::abs(place.x), std::abs(place.y)) - ground.size / 2) / kHandOver;
  if (beyond <= 0 || ground.surround.pixels.empty()) return heightAt(ground, place);
  const float far = sampleMap(ground.surround, 1, shading::surroundUv(place, ground.reach) - 0.5F);
  return glm::mix(heightAt(ground, place), far, std::min(beyond, 1.0F));
}

vec3 normalAt(const Ground& ground, vec2 place, float radius) {
  const auto fall = [&](vec2 step) { return heightAt(ground, place - step) - heightAt(ground, place + step); };
  return glm::normalize(vec3(fall({radius, 0}), 2 * radius, fall({0, radius})));
}

shading::GroundSite siteAt(const Ground& ground, vec2 place) {
  const auto at = [&](const auto& map) { return sampleMap(map, ground.size, place); };
  return {at(ground.weights[0]) / 255.0F, at(ground.weights[1]) / 255.0F, at(ground.sites), at(ground.heights),
          shading::beyondGround(place, ground.size)};
}

shading::GroundLayerLook lookOfLayer(const World& world, size_t layer) {
  const auto& [texture, tileSize, tint] = world.ground.layers[layer];
  if (texture == kNoTexture) return {0.1F * tint, tint, tileSize, shading::kNoLayer};
  return {world.textures[texture].meanAlbedo * tint, tint, tileSize, static_cast<uint32_t>(texture)};
}

Image<Rgba8> macroTexture(const World& world) {
  constexpr int kMostSamples = 1025;
  // What water mirrors of an even sky, less what the coat of any ground does.
  constexpr float kMirrored = 0.03F;
  std::array<vec3, shading::kGroundLayers> albedos{};
  for (size_t i = 0; i < albedos.size(); ++i) albedos[i] = lookOfLayer(world, i).meanAlbedo;
  const int samples = std::min(world.ground.heights.width, kMostSamples);
  Image<Rgba8> macro(samples, samples);
  visitMap(samples, world.ground.size, [&](ivec2 at, vec2 place) {
    const shading::GroundSite ground = siteAt(world.ground, place);
    shading::Maps maps{vec3(0)};
    for (uint32_t i = 0; i < albedos.size(); ++i) maps.albedo += albedos[i] * layerShare(ground, i);
    vec3 albedo = wetted(maps, ground, {place.x, ground.height, place.y}).albedo;
    if (const float depth = ground.site.y - ground.height; depth > 0) {
      albedo = glm::mix(world.water.colour, albedo, throughWater(world.water, depth, depth)) + kMirrored;
    }
    macro.at(at.x, at.y) = vec4(glm::sqrt(glm::min(albedo, 1.0F)), 1) * 255.0F + 0.5F;
  });
  return macro;
}

}  // namespace sylva
