#include "world/forest_floor.h"

#include <array>
#include <cmath>

#include "core/parallel.h"
#include "foliage/painter.h"
#include "world/scatter.h"

namespace sylva {
namespace {

constexpr float kPathReach = 3;

/// Adds one tree's shade, as an optical depth, to x, and to y as well if it sheds needles.
void addShade(Image<vec2>& shade, float size, const PlantedTree& tree) {
  const Instance& instance = tree.instance;
  const TreeShape& shape = *tree.shape;
  const float crown = shape.crownRadius * instance.scale;
  if (crown <= 0 || shape.litter == Litter::None) return;
  const bool needles = shape.litter == Litter::Needles;
  const vec3 middle(shape.crownCentre.x, (shape.crownBase + shape.height) / 2, shape.crownCentre.y);
  const vec3 above = instance.position + rotate(instance.rotation, middle) * instance.scale;
  const vec2 centre(above.x, above.z);
  // The higher a crown, the wider and fainter is the patch of ground from which it hides the sky.
  const float radius = 1.3F * crown + 0.35F * middle.y * instance.scale;
  const float depth = (needles ? 7.0F : 4.5F) * crown * crown / (radius * radius);
  const vec2 gain(depth, needles ? depth : 0);

  const auto sampleOf = [&](vec2 place) {
    return ivec2(glm::clamp(place / size + 0.5F, 0.0F, 1.0F) * static_cast<float>(shade.width - 1));
  };
  const ivec2 first = sampleOf(centre - radius);
  const ivec2 last = sampleOf(centre + radius);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const vec2 offset = (placeOf({x, y}, shade.width, size) - centre) / radius;
      const float inside = std::max(1 - glm::dot(offset, offset), 0.0F);
      shade.at(x, y) += gain * (inside * inside);
    }
  }
}

/// Each layer lies over those after it: rock, then the path's soil, then grass, then what the trees shed.
Rgba8 weightsOf(const Site& site, vec2 place, uint32_t seed) {
  const float ragged = fractalNoise(place / 2.3F, 2, hash(seed, 1));
  const float trodden = 1 - glm::smoothstep(-0.35F, 0.35F, site.pathDistance + 0.5F * ragged);
  const float grassy = glm::smoothstep(0.22F, 0.5F, site.light + 0.25F * ragged);
  // Under trees, litter blows over the path, and soil shows through the litter here and there.
  const float bare = glm::smoothstep(0.85F, 1.0F, drift(place / 7.0F, hash(seed, 2))) * 0.35F * (1 - grassy);
  const float soil = (1 - site.rock) * std::max(trodden * glm::mix(0.72F, 1.0F, grassy), bare);
  const float grass = (1 - site.rock - soil) * grassy;
  const float needles = (1 - site.rock - soil - grass) * glm::smoothstep(0.25F, 0.75F, site.needles + 0.4F * ragged);
  // Rounding the running totals, and not each weight, leaves the fifth layer exactly its share.
  const float soft = 1 - site.rock;
  const glm::ivec4 totals(glm::clamp(vec4(grass, soft - soil - needles, soft - soil, soft), 0.0F, 1.0F) * 255.0F +
                          0.5F);
  const int second = std::max(totals.x, totals.y);
  const int third = std::max(second, totals.z);
  return {totals.x, second - totals.x, third - second, std::max(third, totals.w) - third};
}

}  // namespace

ForestFloor::ForestFloor(const Scene& scene, const Ground& ground, std::span<const PlantedTree> trees)
    : size_(ground.size), sites_(ground.heights.width, ground.heights.height) {
  Image<vec2> shade(sites_.width, sites_.height, vec2(0));
  for (const PlantedTree& tree : trees) addShade(shade, size_, tree);
  const PathMap paths(scene.paths);
  const bool woodedBeyond = scene.horizon.trees > 0 && scene.horizon.distance > 0 && !scene.species.empty();
  parallelFor(sites_.height, [&](size_t row) {
    for (ivec2 at(0, row); at.x < sites_.width; ++at.x) {
      const vec2 place = placeOf(at, sites_.width, size_);
      const vec2 depth = shade.at(at.x, at.y);
      const float toBorder = size_ / 2 - std::max(std::abs(place.x), std::abs(place.y));
      const float outerShade = woodedBeyond ? 1.5F * (1 - glm::smoothstep(0.0F, 10.0F, toBorder)) : 0;
      const float ragged = gradientNoise(place / 3.0F, hash(scene.terrain.seed, 3));
      const float rock = 1 - glm::smoothstep(0.7F, 0.78F, normalAt(ground, place, 1).y + 0.08F * ragged);
      sites_.at(at.x, at.y) = {std::exp(-depth.x - outerShade), depth.y / std::max(depth.x, 1e-3F), rock,
                               paths.distance(place, kPathReach)};
    }
  });
}

Site ForestFloor::at(vec2 place) const {
  const vec4 site = sampleMap(sites_, size_, place);
  return {site.x, site.y, site.z, site.w};
}

void paintGround(World& world, const ForestFloor& floor, uint32_t seed) {
  Ground& ground = world.ground;
  ground.layers.fill({.tileSize = kGroundTileSize});
  const int samples = ground.heights.width;
  ground.weights = {samples, samples};
  ground.shade = {samples, samples};
  parallelFor(samples, [&](size_t row) {
    for (ivec2 at(0, row); at.x < samples; ++at.x) {
      const vec2 place = placeOf(at, samples, ground.size);
      const Site site = floor.at(place);
      ground.weights.at(at.x, at.y) = weightsOf(site, place, seed);
      ground.shade.at(at.x, at.y) = 1 - site.light;
    }
  });
}

}  // namespace sylva
