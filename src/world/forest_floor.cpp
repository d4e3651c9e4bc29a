#include "world/forest_floor.h"

#include <array>
#include <cmath>
#include <utility>

#include "world/scatter.h"

namespace sylva {
namespace {

/// Adds one tree's shade, as an optical depth, to x, and to y as well if it sheds needles, from one row up to another.
void addShade(Image<vec2>& shade, float size, ivec2 rows, const PlantedTree& tree) {
  const Instance& instance = tree.instance;
  const TreeShape& shape = *tree.shape;
  const float crown = shape.crownRadius * instance.scale;
  const float reach =
      (2 * shape.height + 2 * shape.crownRadius) * instance.scale + 2 * size / static_cast<float>(shade.width);
  const vec2 band = placeOf(rows, shade.width, size);
  if (instance.position.z + reach < band.x || instance.position.z - reach > band.y) return;
  if (crown <= 0 || shape.litter == Litter::None) return;
  const bool needles = shape.litter == Litter::Needles;
  const vec3 middle(shape.crownCentre.x, (shape.crownBase + shape.height) / 2, shape.crownCentre.y);
  const vec3 above = instance.position + rotate(instance.rotation, middle) * instance.scale;
  const vec2 centre(above.x, above.z);
  // The higher a crown, the wider and fainter is the patch of ground from which it hides the sky.
  const float radius = 1.3F * crown + 0.35F * middle.y * instance.scale;
  const float depth = (needles ? 7.0F : 4.5F) * crown * crown / (radius * radius);
  const vec2 gain(depth, needles ? depth : 0);

  // Where the samples are far apart, a crown would otherwise fall between them.
  const float spread = std::max(radius, 1.3F * size / static_cast<float>(shade.width - 1));
  visitBox(shade.width, size, centre - spread, centre + spread, [&](ivec2 at, vec2 place) {
    if (at.y < rows.x || at.y >= rows.y) return;
    const vec2 offset = (place - centre) / spread;
    const float inside = std::max(1 - glm::dot(offset, offset), 0.0F) * radius / spread;
    shade.at(at.x, at.y) += gain * (inside * inside);
  });
}

using Shares = std::array<float, kGroundLayerNames.size()>;

/// Each layer takes its part of what those before it leave.
Shares sharesOf(const Site& site, const Survey& survey, vec2 place, uint32_t seed) {
  enum Layer : uint8_t { Grass, LeafLitter, Needles, Moss, Soil, Trodden, Gravel, Rock };
  static_assert(Moss == shading::kMossLayer && Rock == shading::kRockLayer);
  const float ragged = fractalNoise(place / 2.3F, 2, hash(seed, 1));
  const float patch = drift(place / 7.0F, hash(seed, 2));
  const float toWater = survey.waterDistance(place);
  const float grassy = glm::smoothstep(0.22F, 0.5F, site.light + 0.25F * ragged);
  Shares shares{};
  float left = 1;
  const auto lay = [&](Layer layer, float part) {
    shares[layer] += left * part;
    left *= 1 - part;
  };
  lay(Moss, 0.6F * site.rock * site.damp * glm::smoothstep(-0.2F, 0.3F, ragged) * glm::smoothstep(0.0F, 0.5F, toWater));
  lay(Rock, site.rock);
  if (toWater < 3) {
    // A current leaves gravel, and still water mud.
    const Image<WaterSample>& water = survey.water().samples;
    const ivec2 at = nearestSample(place, water.width, survey.ground().size);
    const float current = glm::smoothstep(0.0F, 0.06F, glm::length(water.at(at.x, at.y).flow));
    const float shore = 1 - glm::smoothstep(0.0F, 0.9F, toWater + 1.2F * ragged);
    lay(Gravel, shore * glm::mix(0.35F * patch, 1.0F, current));
    lay(Soil, 1 - glm::smoothstep(0.0F, 1.3F, toWater - ragged));
  }
  // Under trees, litter blows over the path, and soil shows through the litter here and there.
  lay(Trodden,
      (1 - glm::smoothstep(-0.35F, 0.35F, survey.pathDistance(place) + 0.5F * ragged)) * glm::mix(0.68F, 1.0F, grassy));
  lay(Soil, 0.35F * glm::smoothstep(0.85F, 1.0F, patch) * (1 - grassy));
  lay(Grass, grassy);
  lay(Moss, glm::smoothstep(0.5F, 1.0F, 0.6F * site.damp + 0.35F * site.needles + 0.45F * (1 - patch) + 0.5F * ragged));
  lay(Needles, glm::smoothstep(0.25F, 0.75F, site.needles + 0.4F * ragged));
  lay(LeafLitter, 1);
  return shares;
}

/// Rounding the running totals, and not each share, makes them sum to 255.
std::array<Rgba8, 2> weightsOf(Shares shares, const Terrain& terrain) {
  float total = 0;
  for (size_t i = 0; i < shares.size(); ++i) {
    // Where all that would lie has been left out, the first layer that is left takes its place.
    shares[i] = total += (shares[i] + std::exp2(-12.0F - 4.0F * i)) * terrain.layers[i].amount;
  }
  std::array<Rgba8, 2> weights{};
  long before = 0;
  for (int i = 0; i < static_cast<int>(shares.size()); ++i) {
    const long sum = total > 0 ? std::lround(255 * shares[i] / total) : 255;
    weights[i / 4][i % 4] = sum - std::exchange(before, sum);
  }
  return weights;
}

/// The level of the water that wets a sample, and how far above it that reaches.
vec2 wetnessOf(const WaterField& field, ivec2 at, vec2 place, float height) {
  constexpr float kWetHeight = 0.3F;
  constexpr float kFarBelow = 30;
  if (field.samples.pixels.empty() || field.samples.at(at.x, at.y).outside > 4) return {height - kFarBelow, kWetHeight};
  const WaterSample& water = field.samples.at(at.x, at.y);
  vec2 wet(water.outside > 1 ? std::min(water.level, height - 0.3F * (water.outside - 1)) : water.level, kWetHeight);
  for (const Lip& lip : field.lips) {
    const float reach = glm::distance(place, vec2(lip.middle.x, lip.middle.z)) / (2 * lip.halfWidth + 0.5F * lip.drop);
    wet.y = glm::mix(std::max(wet.y, 1.5F * (lip.middle.y - wet.x)), wet.y, glm::smoothstep(0.4F, 1.0F, reach));
  }
  return wet;
}

}  // namespace

Image<Site> surveyFloor(const Scene& scene, const Survey& survey, std::span<const PlantedTree> trees) {
  const Ground& ground = survey.ground();
  const int samples = ground.heights.width;
  Image<vec2> shade(samples, samples, vec2(0));
  // Each band of rows takes the trees in their order, so the sums do not depend on the number of cores.
  constexpr int kBands = 8;
  parallelFor(kBands, [&](int band) {
    const ivec2 rows = ivec2(band, band + 1) * samples / kBands;
    for (const PlantedTree& tree : trees) addShade(shade, ground.size, rows, tree);
  });
  const bool woodedBeyond = scene.horizon.trees > 0 && scene.horizon.distance > 0 && !scene.species.empty();
  const float around = std::max(4.0F, spacingOf(ground));
  Image<Site> floor(samples, samples);
  visitMap(samples, ground.size, [&](ivec2 at, vec2 place) {
    const vec2 depth = shade.at(at.x, at.y);
    const float toBorder = ground.size / 2 - std::max(std::abs(place.x), std::abs(place.y));
    const float outerShade = woodedBeyond ? 1.5F * (1 - glm::smoothstep(0.0F, 10.0F, toBorder)) : 0;
    const float slope = survey.slope(place) + 7 * gradientNoise(place / 3.0F, hash(scene.terrain.seed, 3));
    float hollow = -4 * ground.heights.at(at.x, at.y);
    for (const vec2 step : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)})
      hollow += heightAt(ground, place + step * around);
    const float damp = std::exp(-std::max(survey.waterDistance(place), 0.0F) / 7) + 2 * hollow / around;
    floor.at(at.x, at.y) = {std::exp(-depth.x - outerShade), depth.y / std::max(depth.x, 1e-3F),
                            glm::smoothstep(-3.5F, 3.5F, slope - scene.terrain.rockSlope),
                            glm::clamp(damp, 0.0F, 1.0F)};
  });
  return floor;
}

void paintGround(Ground& ground, const Terrain& terrain, const Survey& survey, const Image<Site>& floor,
                 std::span<const PropFootprint> props) {
  constexpr float kMostRoom = 3;
  for (size_t i = 0; i < ground.layers.size(); ++i) {
    ground.layers[i] = {.tileSize = terrain.layers[i].tileSize, .tint = terrain.layers[i].tint};
  }
  const int samples = ground.heights.width;
  ground.weights.fill({samples, samples});
  ground.sites = {samples, samples};
  visitMap(samples, ground.size, [&](ivec2 at, vec2 place) {
    const Site& site = floor.at(at.x, at.y);
    const std::array<Rgba8, 2> weights = weightsOf(sharesOf(site, survey, place, terrain.seed), terrain);
    for (size_t i = 0; i < weights.size(); ++i) ground.weights[i].at(at.x, at.y) = weights[i];
    const float height = ground.heights.at(at.x, at.y);
    const vec2 wet = wetnessOf(survey.water(), at, place, height);
    // Plants may lean far out over water.
    const float room =
        std::min({survey.pathDistance(place), 4 * (height - wet.x), kMostRoom * (1 + spacingOf(ground))});
    ground.sites.at(at.x, at.y) = {1 - site.light, wet, room};
  });
  for (const PropFootprint& print : props) {
    const Outline axis(std::array{print.from, print.to}, false);
    const float reach = print.radius + 1;
    visitBox(samples, ground.size, axis.bounds().first - reach, axis.bounds().second + reach,
             [&](ivec2 at, vec2 place) {
               float& room = ground.sites.at(at.x, at.y).w;
               room = std::min(room, 2 * (axis.distance(place) - 0.7F * print.radius));
             });
  }
}

}  // namespace sylva
