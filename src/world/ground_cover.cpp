#include "world/ground_cover.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/colour.h"
#include "foliage/plants.h"
#include "foliage/seasons.h"
#include "world/scatter.h"
#include "world/shading/maps.h"

namespace sylva {
namespace {

/// The models of one kind.
struct Stock {
  uint32_t firstModel = 0;
  /// Of one plant, over its variants.
  vec3 colour{0};
  float area = 0;
};

Stock addModels(World& world, CoverKind kind, int count, Season season) {
  const CoverHabit habit = coverHabitOf(kind);
  const auto material = static_cast<uint32_t>(world.materials.size());
  world.materials.push_back({.surface = habit.solid ? Surface::Bark : Surface::Blade,
                             .translucency = habit.translucency,
                             .skin = habit.skin});
  Stock stock{static_cast<uint32_t>(world.models.size())};
  world.models.resize(stock.firstModel + count);
  parallelFor(count, [&](size_t i) {
    Model& model = world.models[stock.firstModel + i];
    model = {fmt::format("{} {}", kCoverNames[static_cast<size_t>(kind)], i), ModelKind::Cover};
    for (CoverLevel& level : growCover(kind, i + 1, season)) {
      model.levels.push_back({{{std::move(level.mesh), material}}, level.error});
    }
  });
  for (const Model& model : std::span(world.models).subspan(stock.firstModel)) {
    stock.colour += meanColour(model.levels[0].parts[0].mesh) / static_cast<float>(count);
    stock.area += surfaceArea(model.levels[0].parts[0].mesh) / static_cast<float>(count);
  }
  return stock;
}

float softlyWithin(vec2 bounds, float share) {
  constexpr float kFade = 0.12F;
  return (bounds.x > 0 ? glm::smoothstep(-kFade, kFade, share - bounds.x) : 1) *
         (bounds.y < 1 ? glm::smoothstep(-kFade, kFade, bounds.y - share) : 1);
}

Image<uint8_t> vigourOf(const CoverRule& rule, uint32_t seed, const Survey& survey, const Image<Site>& floor) {
  constexpr float kFade = 0.3F;
  // Little lives on a floor of needles in deep shade.
  const float onNeedles = coverHabitOf(rule.plant).translucency >= 1 ? 0.45F : 1;
  const Region region(rule.area);
  Image<uint8_t> map(floor.width, floor.height);
  visitMap(floor.width, survey.ground().size, [&](ivec2 at, vec2 place) {
    const Site& site = floor.at(at.x, at.y);
    float vigour = softlyWithin(rule.light, site.light) * softlyWithin(rule.needles, site.needles) * (1 - site.rock) *
                   glm::mix(1.0F, onNeedles, site.needles * (1 - site.light));
    if (vigour > 0) vigour *= region.share(place);
    if (vigour > 0) vigour *= survey.share(rule.habitat, place);
    if (vigour > 0 && rule.driftShare < 1) {
      vigour *=
          glm::smoothstep(0.0F, kFade, rule.driftShare * (1 + kFade) - drift(place / rule.driftSize, hash(seed, 1)));
    }
    map.at(at.x, at.y) = toByte(vigour);
  });
  return map;
}

void findCells(Cover& cover, float size) {
  const Image<uint8_t>& map = cover.vigour;
  ivec2 low(map.width);
  ivec2 high(-1);
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      if (map.at(x, y) == 0) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x, y});
    }
  }
  const auto cellOf = [&](ivec2 sample) {
    return ivec2(glm::floor(placeOf(glm::clamp(sample, 0, map.width - 1), map.width, size) / cover.plan.spacing));
  };
  cover.plan.firstCell = cellOf(low - 1);
  cover.plan.cellCount = high.x < 0 ? ivec2(0) : cellOf(high + 1) + 1 - cover.plan.firstCell;
}

/// `leaves` is each rule's colour and its leaf area over a square metre. The ground is mostly seen from low down,
/// through a long path among them.
Image<Rgba8> lookFromAfar(const World& world, const std::vector<vec4>& leaves) {
  const int samples = world.ground.heights.width;
  Image<Rgba8> look(samples, samples);
  visitMap(samples, world.ground.size, [&](ivec2 at, vec2 /*place*/) {
    vec4 sum(1e-6F);
    for (size_t i = 0; i < leaves.size(); ++i) {
      sum += vec4(vec3(leaves[i]), 1) * (leaves[i].a * world.cover[i].vigour.at(at.x, at.y) / 255);
    }
    const float hidden = world.ground.sites.at(at.x, at.y).w > 0 ? 1 - std::exp(-2 * sum.a) : 0;
    look.at(at.x, at.y) = vec4(glm::sqrt(glm::min(vec3(sum) / sum.a, 1.0F)) * hidden, hidden) * 255.0F + 0.5F;
  });
  return look;
}

}  // namespace

void planGroundCover(World& world, const Scene& scene, const Survey& survey, const Image<Site>& floor) {
  const int variants = std::min(kCoverVariants, scene.scatter.maxVariants);
  std::array<std::optional<Stock>, kCoverNames.size()> stocks;
  std::array<uint32_t, kCoverNames.size()> rulesSoFar{};
  std::vector<vec4> leaves;
  for (const CoverRule& rule : scene.cover) {
    // Adding or removing a rule of another plant then moves none of these.
    const auto kind = static_cast<size_t>(rule.plant);
    const uint32_t seed = hashOf(kCoverNames[kind], hash(rulesSoFar[kind]++, scene.scatter.seed));
    const float density = rule.density * scene.scatter.coverDensity * abundanceOf(rule.plant, scene.season);
    if (density < 1e-6F) continue;
    std::optional<Stock>& known = stocks[kind];
    const Stock stock = known ? *known : known.emplace(addModels(world, rule.plant, variants, scene.season));
    const CoverHabit habit = coverHabitOf(rule.plant);
    const bool mayLieAnywhere = habit.translucency < 1 && rule.habitat.pathDistance.x < 0;
    Cover cover{rule.plant,
                {1 / std::sqrt(density), seed, stock.firstModel, static_cast<uint32_t>(variants), rule.scale, rule.tint,
                 rule.driftSize, habit.radius, habit.tilt, habit.reach, std::min(0.04F * habit.height, 0.02F),
                 mayLieAnywhere ? 0.0F : 1.0F},
                vigourOf(rule, seed, survey, floor)};
    findCells(cover, world.ground.size);
    world.cover.push_back(std::move(cover));
    const float area = density * stock.area * std::pow((rule.scale.x + rule.scale.y) / 2, 2.0F);
    leaves.emplace_back(stock.colour * rule.tint, habit.reach >= kLeastReachOfPlants ? area : 0);
  }
  if (!leaves.empty()) world.ground.coverLook = lookFromAfar(world, leaves);
}

void dressClutter(World& world) {
  const int rock = world.ground.layers[shading::kRockLayer].texture;
  for (const auto& [kind, tileSize] : {std::pair(CoverKind::Stones, 0.6F), {CoverKind::Twigs, 0.22F}}) {
    const auto cover = std::ranges::find(world.cover, kind, &Cover::plant);
    if (cover == world.cover.end()) continue;
    // All the models of a kind share one material.
    world.materials[world.models[cover->plan.firstModel].levels[0].parts[0].material] = {
        .texture = rock,
        .tint = 1.0F / glm::max(world.textures[rock].meanAlbedo, 0.02F),
        .projectedTile = tileSize,
        .groundBlend = 0.004F};
  }
}

std::vector<Instance> sowGroundCover(const Ground& ground, const Cover& cover, vec2 low, vec2 high, int stride) {
  const shading::CoverPlan& plan = cover.plan;
  const auto cellOf = [&](vec2 place) {
    return ivec2(
        glm::clamp(glm::floor(place / plan.spacing), vec2(plan.firstCell), vec2(plan.firstCell + plan.cellCount)));
  };
  // Any box takes the same cells out of a stride.
  const ivec2 first = plan.firstCell + (cellOf(low) - plan.firstCell + stride - 1) / stride * stride;
  const ivec2 end = glm::max(cellOf(high + plan.spacing), first);
  std::vector<std::vector<Instance>> rows((end.y - first.y + stride - 1) / stride);
  parallelFor(rows.size(), [&](int row) {
    for (ivec2 cell(first.x, first.y + row * stride); cell.x < end.x; cell.x += stride) {
      const vec2 place = coverSpot(plan, cell);
      const float vigour = inSquare(place, ground.size) ? sampleMap(cover.vigour, ground.size, place) / 255 : 0;
      if (!coverGrows(plan, cell, vigour)) continue;
      const shading::PlacedModel plant =
          sowCover(plan, cell, vigour, {place.x, heightAt(ground, place), place.y},
                   normalAt(ground, place, plan.radius), sampleMap(ground.sites, ground.size, place).w);
      if (plant.scale > 0) rows[row].push_back(std::bit_cast<Instance>(plant));
    }
  });
  std::vector<Instance> plants;
  for (const std::vector<Instance>& row : rows) plants.insert(plants.end(), row.begin(), row.end());
  return plants;
}

}  // namespace sylva
