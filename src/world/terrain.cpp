#include "world/terrain.h"

#include <cmath>

#include "core/noise.h"
#include "core/parallel.h"
#include "world/shading/ground.h"

namespace sylva {
namespace {

constexpr float kHummockSize = 5;
constexpr float kPathWear = 0.07F;
constexpr float kPathShoulder = 2.8F;

}  // namespace

Landform::Landform(const Scene& scene) : terrain_(scene.terrain), horizon_(scene.horizon), paths_(scene.paths) {
  for (const TerrainFeature& feature : terrain_.features) crests_.emplace_back(feature.points, false);
}

float Landform::beyond(vec2 place) const { return glm::length(glm::max(glm::abs(place) - terrain_.size / 2, 0.0F)); }

float Landform::ridges(vec2 place, float distance) const {
  const vec2 p = place / horizon_.ridgeSize;
  const auto seed = static_cast<uint32_t>(horizon_.seed);
  // Crests follow the lines where the noise is zero. The root rounds them, as soil and woods do.
  const float noise = gradientNoise(p * 0.6F + 0.37F, hash(seed, 1));
  const float crest = 1 - 1.9F * (std::sqrt(noise * noise + 0.004F) - 0.06F);
  const float spurs = fractalNoise(p * 1.7F, 4, hash(seed, 2));
  // Rising faster than the distance lifts each ridge above the one before. The last falls away behind its crest.
  const float reach = distance / horizon_.distance;
  const float rise = reach * std::sqrt(std::sqrt(reach)) * (1 - glm::smoothstep(0.85F, 1.3F, reach));
  return horizon_.height * rise * (0.1F + 0.9F * crest * crest + 0.7F * spurs);
}

float Landform::lie(vec2 place) const {
  const auto seed = static_cast<uint32_t>(terrain_.seed);
  float height = 2 * terrain_.relief * fractalNoise(place / terrain_.reliefSize, 3, hash(seed, 1));
  for (size_t i = 0; i < crests_.size(); ++i) {
    const TerrainFeature& feature = terrain_.features[i];
    const float distance = crests_[i].distance(place, feature.radius);
    height += feature.height * (1 - glm::smoothstep(feature.plateau * feature.radius, feature.radius, distance));
  }
  const float distance = beyond(place);
  if (distance > 0 && horizon_.distance > 0) height += ridges(place, distance);
  return height;
}

float Landform::height(vec2 place) const {
  const float smooth = lie(place);
  // The land beyond is meshed too coarsely for hummocks and paths.
  const float detail = 1 - glm::smoothstep(0.0F, kHummockSize, beyond(place));
  if (detail <= 0) return smooth;
  float change = 2 * terrain_.unevenness * fractalNoise(place / kHummockSize, 3, hash(terrain_.seed, 2));
  if (const float toPath = paths_.distance(place, kPathShoulder); toPath < kPathShoulder) {
    // A path across a slope is cut into it as a nearly level bench.
    const float bench = 0.8F * (1 - glm::smoothstep(-0.6F, kPathShoulder, toPath));
    change = glm::mix(change, lie(paths_.middle(place)) - smooth, bench);
    change -= kPathWear * (1 - glm::smoothstep(-0.5F, 0.5F, toPath));
  }
  return smooth + detail * change;
}

Ground shapeGround(const Terrain& terrain, const Landform& land) {
  const int samples = static_cast<int>(std::ceil(terrain.size / terrain.spacing / kTileCells)) * kTileCells + 1;
  Ground ground{.size = terrain.size, .heights = {samples, samples}};
  parallelFor(samples, [&](size_t row) {
    for (ivec2 at(0, row); at.x < samples; ++at.x) {
      ground.heights.at(at.x, at.y) = land.height(placeOf(at, samples, ground.size));
    }
  });
  return ground;
}

float landHeightAt(const Ground& ground, vec2 place) {
  constexpr float kHandOver = 4;
  const float beyond = (std::max(std::abs(place.x), std::abs(place.y)) - ground.size / 2) / kHandOver;
  if (beyond <= 0 || ground.surround.pixels.empty()) return heightAt(ground, place);
  const float far = sampleMap(ground.surround, 1, shading::surroundUv(place, ground.reach) - 0.5F);
  return glm::mix(heightAt(ground, place), far, std::min(beyond, 1.0F));
}

vec4 layerWeightsAt(const Ground& ground, vec2 place) { return sampleMap(ground.weights, ground.size, place) / 255.0F; }

shading::GroundLayerLook lookOfLayer(const World& world, size_t layer) {
  const auto& [texture, tileSize] = world.ground.layers[layer];
  if (texture == kNoTexture) return {vec3(0.1F), tileSize, shading::kNoLayer};
  return {world.textures[texture].meanAlbedo, tileSize, static_cast<uint32_t>(texture)};
}

void surveySurround(Ground& ground, const Landform& land, float distance) {
  constexpr int kSamples = 257;
  if (distance <= 0) return;
  ground.reach = ground.size / 2 + distance;
  ground.surround = {kSamples, kSamples};
  parallelFor(kSamples, [&](size_t row) {
    for (ivec2 at(0, row); at.x < kSamples; ++at.x) {
      const vec2 root = placeOf(at, kSamples, 2);
      ground.surround.at(at.x, at.y) = land.height(root * glm::abs(root) * ground.reach);
    }
  });
}

vec3 normalAt(const Ground& ground, vec2 place, float radius) {
  const auto fall = [&](vec2 step) { return heightAt(ground, place - step) - heightAt(ground, place + step); };
  return glm::normalize(vec3(fall({radius, 0}), 2 * radius, fall({0, radius})));
}

}  // namespace sylva
