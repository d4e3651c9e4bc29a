#include "world/terrain.h"

#include <algorithm>
#include <cmath>

#include "core/noise.h"
#include "world/erosion.h"

namespace sylva {
namespace {

constexpr float kHummockSize = 5;
/// Roots hold the soil against the small streams that the square has room for.
constexpr float kNearErosion = 0.35F;
constexpr float kPathWear = 0.07F;
constexpr float kPathShoulder = 2.8F;

}  // namespace

Landform::Landform(const Scene& scene)
    : terrain_(scene.terrain), horizon_(scene.horizon), halfSides_(terrain_.size / 2), paths_(scene.paths) {
  for (const TerrainFeature& feature : terrain_.features) crests_.emplace_back(feature.points, false);
  const bool surveyed = !terrain_.surveyed.pixels.empty();
  if (surveyed) {
    const vec2 cells(terrain_.surveyed.width - 1, terrain_.surveyed.height - 1);
    halfSides_ *= cells / std::max(cells.x, cells.y);
  }
  if (terrain_.erosion <= 0) return;
  parallelFor(2, [&](size_t far) {
    if (far == 0 && !surveyed) nearCuts_ = erode(terrain_.size, terrain_.size > 1000 ? 257 : 129);
    if (far == 1 && horizon_.distance > 0) farCuts_ = erode(terrain_.size + 2 * horizon_.distance, 161);
  });
}

Image<float> Landform::erode(float size, int samples) const {
  Image<float> heights(samples, samples);
  visitMap(samples, size, [&](ivec2 at, vec2 place) { heights.at(at.x, at.y) = uneroded(place); });
  return erodedDepths(std::move(heights), size / static_cast<float>(samples - 1), terrain_.erosion);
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

float Landform::uneroded(vec2 place) const {
  const auto seed = static_cast<uint32_t>(terrain_.seed);
  float height = 2 * terrain_.relief * fractalNoise(place / terrain_.reliefSize, terrain_.reliefOctaves, hash(seed, 1));
  if (const Image<float>& map = terrain_.surveyed; !map.pixels.empty()) {
    // Past its edge it is blurred more and more, so that no sample is drawn out into a stripe.
    const float past = glm::length(glm::max(glm::abs(place) - halfSides_, 0.0F));
    const int taps = past > 0 ? 9 : 1;
    height *= glm::smoothstep(0.0F, terrain_.reliefSize, past);
    for (int i = 0; i < taps; ++i) {
      const vec2 tap = glm::clamp(place, -halfSides_, halfSides_) + vec2(ivec2(i % 3, i / 3) - 1) * (0.6F * past);
      height += sampleSmoothly(map, (tap / halfSides_ + 1.0F) / 2.0F * vec2(map.width - 1, map.height - 1)) / taps;
    }
  }
  for (size_t i = 0; i < crests_.size(); ++i) {
    const TerrainFeature& feature = terrain_.features[i];
    const float distance = crests_[i].distance(place, feature.radius);
    height += feature.height * (1 - glm::smoothstep(feature.plateau * feature.radius, feature.radius, distance));
  }
  const float distance = beyond(place);
  if (distance > 0 && horizon_.distance > 0) height += ridges(place, distance);
  return height;
}

float Landform::lie(vec2 place) const {
  const auto cutIn = [place](const Image<float>& cuts, float size) {
    return cuts.pixels.empty() ? 0 : sampleSmoothly(cuts, (place / size + 0.5F) * static_cast<float>(cuts.width - 1));
  };
  const float distance = beyond(place);
  if (distance == 0) return uneroded(place) - kNearErosion * cutIn(nearCuts_, terrain_.size);
  const float share = glm::smoothstep(0.0F, 0.08F * horizon_.distance + 1, distance);
  return uneroded(place) - share * cutIn(farCuts_, terrain_.size + 2 * horizon_.distance);
}

float Landform::height(vec2 place) const {
  const float smooth = lie(place);
  // The land beyond is meshed too coarsely for hummocks and paths.
  const float detail = 1 - glm::smoothstep(0.0F, kHummockSize, beyond(place));
  if (detail <= 0) return smooth;
  const float unevenness = terrain_.surveyed.pixels.empty() ? terrain_.unevenness : 0;
  float change = 2 * unevenness * fractalNoise(place / kHummockSize, 3, hash(terrain_.seed, 2));
  if (const float toPath = paths_.distance(place, kPathShoulder); toPath < kPathShoulder) {
    // A path across a slope is cut into it as a nearly level bench.
    const float bench = 0.8F * (1 - glm::smoothstep(-0.6F, kPathShoulder, toPath));
    change = glm::mix(change, lie(paths_.middle(place)) - smooth, bench);
    change -= kPathWear * (1 - glm::smoothstep(-0.5F, 0.5F, toPath));
  }
  return smooth + detail * change;
}

int samplesOf(const Terrain& terrain) {
  constexpr float kUsualSpacing = 0.5F;
  const auto surveyedCells = static_cast<float>(std::max(terrain.surveyed.width, terrain.surveyed.height) - 1);
  const float suited =
      std::clamp(surveyedCells, std::min(terrain.size / kUsualSpacing, 1024.0F), float{kMaxTerrainCells});
  const float cells = terrain.spacing > 0 ? terrain.size / terrain.spacing : suited;
  return static_cast<int>(std::ceil(cells / kTileCells)) * kTileCells + 1;
}

Ground shapeGround(const Terrain& terrain, const Landform& land) {
  const int samples = samplesOf(terrain);
  Ground ground{.size = terrain.size, .heights = {samples, samples}};
  visitMap(samples, ground.size, [&](ivec2 at, vec2 place) { ground.heights.at(at.x, at.y) = land.height(place); });
  return ground;
}

void surveySurround(Ground& ground, const Landform& land, float distance) {
  constexpr int kSamples = 257;
  if (distance <= 0) return;
  ground.reach = ground.size / 2 + distance;
  ground.surround = {kSamples, kSamples};
  visitMap(kSamples, 2, [&](ivec2 at, vec2 root) {
    ground.surround.at(at.x, at.y) = land.height(root * glm::abs(root) * ground.reach);
  });
}

}  // namespace sylva
