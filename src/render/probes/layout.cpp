#include "render/probes/layout.h"

#include <algorithm>

#include "world/ground.h"

namespace sylva::render {
namespace {

using namespace shading;

constexpr int kFollowingLayers = 20;
constexpr int kMostBoxLayers = 32;
/// Along a side. A grid that is not square may have as many in all.
constexpr int kMostTiles = 12;
/// The grid goes on for this many metres past the outermost plant or prop, since the probes fade out at its edge.
constexpr float kMargin = 32;
/// Probes are set at most this much further apart to hold a whole world.
constexpr float kMostWidening = 1.7F;

float heightOf(const Model& model) {
  float height = 0;
  for (const ModelPart& part : model.levels.front().parts) {
    for (const vec3& p : part.mesh.positions) height = std::max(height, p.y);
  }
  return height;
}

ProbeGrid spanning(ProbeGrid grid, vec2 low, vec2 high) {
  grid.firstTile = glm::floor(low / tileWidth(grid));
  grid.tiles = ivec2(glm::ceil(high / tileWidth(grid))) - grid.firstTile;
  return grid;
}

ProbePlan following(ProbeGrid whole) {
  constexpr float kUsualWidth = 400;
  const int side = std::clamp(static_cast<int>(kUsualWidth / tileWidth(whole)), 8, kMostTiles);
  ProbePlan plan{whole};
  plan.grid.tiles = glm::min(whole.tiles, side);
  // The camera may be 0.6 tiles from the middle, and the outermost tile is lit without its neighbours.
  plan.grid.trustedRange = (static_cast<float>(side) / 2 - 1.6F) * tileWidth(whole);
  plan.lastFirstTile = whole.firstTile + whole.tiles - plan.grid.tiles;
  return plan;
}

}  // namespace

ProbePlan layOutProbes(const World& world, const ProbeSettings& settings, float spacing) {
  constexpr float kLeastHeight = 8;
  std::vector<float> heights(world.models.size());
  parallelFor(heights.size(), [&](size_t i) { heights[i] = heightOf(world.models[i]); });
  ProbeGrid grid{.spacing = spacing, .layers = kFollowingLayers, .height = kLeastHeight};
  vec2 low(world.ground.size);
  vec2 high(-world.ground.size);
  for (const Instance& instance : world.instances) {
    const vec2 place = {instance.position.x, instance.position.z};
    const ModelKind kind = world.models[instance.model].kind;
    if (!inSquare(place, world.ground.size) || kind == ModelKind::Terrain || kind == ModelKind::Water) continue;
    low = glm::min(low, place - kMargin);
    high = glm::max(high, place + kMargin);
    const float top = instance.position.y - heightAt(world.ground, place) + heights[instance.model] * instance.scale;
    grid.height = std::max(grid.height, 1.1F * top);
  }
  if (!world.cover.empty()) {
    low = glm::min(low, -world.ground.size / 2 - kMargin);
    high = glm::max(high, world.ground.size / 2 + kMargin);
  }
  if (low.x > high.x) low = -(high = vec2(1));
  if (settings.layout == ProbeLayout::Box) {
    // The probes fade out over their outermost columns, which must lie beyond the box.
    const vec2 half = vec2(settings.size.x, settings.size.z) / 2.0F + spacing * kFadingColumns;
    low = vec2(settings.position.x, settings.position.z) - half;
    high = low + 2.0F * half;
    grid.boxHeight = settings.size.y;
    grid.boxBottom = settings.position.y - settings.size.y / 2;
    grid.layers = std::clamp(static_cast<int>(std::ceil(settings.size.y / spacing)), 2, kMostBoxLayers);
  }
  for (ProbeGrid widened = grid; settings.layout == ProbeLayout::Box || widened.spacing < kMostWidening * spacing;
       widened.spacing *= 1.125F) {
    widened = spanning(widened, low, high);
    const ivec2 tiles = widened.tiles;
    if (tiles.x * tiles.y <= kMostTiles * kMostTiles && std::max(tiles.x, tiles.y) <= 32)
      return {widened, widened.firstTile};
  }
  return following(spanning(grid, low, high));
}

}  // namespace sylva::render
