#include "foliage/cover.h"

#include <algorithm>

#include "foliage/clutter.h"
#include "foliage/plants.h"
#include "foliage/seasons.h"

namespace sylva {
namespace {

constexpr float kOutlineError = 0.012F;

/// The mean width of a mesh's triangles, which is about that of its blades.
float grainOf(const Mesh& mesh) {
  float sum = 0;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    float longest = 0;
    for (size_t corner = 0; corner < 3; ++corner) {
      longest = std::max(longest, glm::distance(mesh.positions[mesh.indices[i + corner]],
                                                mesh.positions[mesh.indices[i + (corner + 1) % 3]]));
    }
    const float area = triangleArea(mesh, i);
    sum += area * 2 * area / longest;
  }
  return sum / surfaceArea(mesh);
}

Mesh meshOf(const Plant& plant, const std::vector<PlantPart>& parts, float widening) {
  Mesh mesh;
  for (const PlantPart& part : parts) {
    Blade blade = part.blade;
    blade.width *= widening;
    addBlade(mesh, blade);
    for (size_t i = mesh.sway.size(); i < mesh.positions.size(); ++i) {
      vec3& position = mesh.positions[i];
      position.y = std::max(position.y, 0.0F);
      // The corners of a wide blade's root are far from its foot, yet must not slide over the ground.
      const float free =
          std::min({glm::distance(position, part.foot) / plant.reach, 4 * position.y / plant.reach, 1.0F});
      const float occlusion = glm::mix(plant.groundOcclusion, 1.0F, std::min(position.y / plant.shadeHeight, 1.0F));
      mesh.sway.emplace_back(free * std::sqrt(free), 1, part.phase, occlusion);
    }
  }
  return mesh;
}

std::vector<CoverLevel> levelsOf(const Plant& plant) {
  std::vector<CoverLevel> levels{{meshOf(plant, plant.levels[0], 1), 0}};
  const float area = surfaceArea(levels[0].mesh);
  const float grain = grainOf(levels[0].mesh);
  const vec3 colour = meanColour(levels[0].mesh);
  for (size_t i = 1; i < plant.levels.size(); ++i) {
    // Area is nearly proportional to width, so this settles at once.
    const int beyondWhole = static_cast<int>(i) - plant.wholeLevels;
    float widening = 1;
    for (int step = 0; step < 3; ++step) widening *= area / surfaceArea(meshOf(plant, plant.levels[i], widening));
    Mesh mesh = meshOf(plant, plant.levels[i], widening);
    matchColour(mesh, colour, 1 - plant.blending * std::max(beyondWhole, 0));
    // Even a level that widens little has lost curves and teeth.
    float error = std::max(grainOf(mesh) - grain, 1.4F * levels.back().error);
    // The triangles of a whole level are wider, yet only the outline has moved.
    if (beyondWhole <= 0) error = std::min(error, kOutlineError * std::pow(4.0F, static_cast<float>(beyondWhole)));
    levels.push_back({std::move(mesh), error});
  }
  return levels;
}

template <Plant (*Grow)(Random&, int)>
std::vector<CoverLevel> plant(Random& random, int variant, Season /*season*/) {
  return levelsOf(Grow(random, variant));
}

template <std::vector<CoverLevel> (*Drop)(Random&, int)>
std::vector<CoverLevel> unchanging(Random& random, int variant, Season /*season*/) {
  return Drop(random, variant);
}

struct Grower {
  std::vector<CoverLevel> (*grow)(Random& random, int variant, Season season);
  CoverHabit habit;
};

/// In the order of `CoverKind`.
constexpr std::array<Grower, kCoverNames.size()> kGrowers{{
    {plant<growGrass>, {0.8F, 0.75F, 0.85F, 140, false, 1}},
    {plant<growFern>, {0.65F, 0.8F, 0.6F, 110, false, 1, {0.72F, 11, 0.1F, 0.2F, 0.35F}}},
    {plant<growHerbs>, {0.6F, 0.3F, 1, 70, false, 1, {0.66F, 4, 0.6F, 0.35F, 0.22F}}},
    {plant<growFlowers>, {0.65F, 1, 0.4F, 70, false, 1}},
    {plant<growReeds>, {0.65F, 1.6F, 0.1F, 110, false, 1}},
    {plant<growTussocks>, {0.7F, 1, 0.5F, 110, false, 1}},
    {unchanging<growMoss>, {0.28F, 0.08F, 1, 25, true, 0}},
    {unchanging<dropTwigs>, {0.6F, 0.07F, 1, 30, true, 0}},
    {unchanging<dropCones>, {0.45F, 0.05F, 1, 20, true, 0}},
    {unchanging<dropStones>, {0.5F, 0.05F, 1, 30, true, 0}},
    {dropLeaves, {0.55F, 0.07F, 1, 20, false, 0.3F, {0.85F, 8, 0.3F, 0.33F, 0.1F}}},
}};

}  // namespace

CoverHabit coverHabitOf(CoverKind kind) { return kGrowers[static_cast<size_t>(kind)].habit; }

std::vector<CoverLevel> growCover(CoverKind kind, uint32_t seed, Season season) {
  Random random(hash(seed, static_cast<uint32_t>(kind)));
  std::vector<CoverLevel> levels =
      kGrowers[static_cast<size_t>(kind)].grow(random, static_cast<int>((seed - 1) % kCoverVariants), season);
  for (CoverLevel& level : levels) weatherCover(level.mesh, kind, season);
  return levels;
}

}  // namespace sylva
