#include "render/probes/canopy.h"

#include <algorithm>
#include <glm/packing.hpp>

#include "core/parallel.h"
#include "render/probes/specks.h"
#include "world/ground_cover.h"

namespace sylva::render {
namespace {

using namespace shading;

constexpr int kFollowingLayers = 20;
constexpr int kMostBoxLayers = 32;
/// Of the ground's height, along a cell's side.
constexpr int kSamplesPerCell = 2;
constexpr int kMostTiles = 12;
/// The trees within this many metres of the outermost probes' wood also shade it.
constexpr float kMargin = 32;

vec2 placeOf(const Instance& instance) { return {instance.position.x, instance.position.z}; }

float heightOf(const Model& model) {
  float height = 0;
  for (const ModelPart& part : model.levels.front().parts) {
    for (const vec3& p : part.mesh.positions) height = std::max(height, p.y);
  }
  return height;
}

Image<float> groundUnder(const World& world, const ProbeGrid& grid) {
  const ivec2 size = grid.tiles * kTileCanopyCells * kSamplesPerCell + 1;
  Image<float> ground(size.x, size.y);
  parallelFor(size.y, [&](int y) {
    for (int x = 0; x < size.x; ++x) {
      ground.at(x, y) = landHeightAt(world.ground, gridPlace(grid, vec2(x, y) / vec2(size - 1)));
    }
  });
  return ground;
}

/// Sums the specks that fall in one tile.
class TileCloud {
 public:
  TileCloud(const ProbeGrid& grid, ivec2 tile, Canopy& canopy)
      : grid_(grid),
        firstCell_(tile * kTileCanopyCells),
        corner_(vec2(grid.firstTile + tile) * tileWidth(grid)),
        cellWidth_(grid.spacing / kColumnCells),
        canopy_(canopy) {}

  /// It counts `weight` times.
  void add(const Instance& instance, float weight, const std::vector<Speck>& specks) {
    const float area = weight * instance.scale * instance.scale;
    const vec4 tint(instance.tint * area, area);
    const vec3 foot = instance.position - vec3(corner_.x, 0, corner_.y);
    for (const Speck& speck : specks) {
      const vec3 point = foot + rotate(instance.rotation, speck.position * instance.scale);
      const vec2 across = vec2(point.x, point.z) / cellWidth_;
      if (std::min(across.x, across.y) < 0 || std::max(across.x, across.y) >= kTileCanopyCells) continue;
      const float above = point.y - groundAt(across);
      if (above < 0 || above >= grid_.height) continue;
      const int layer = std::min(static_cast<int>(canopyLevel(grid_, above) * kCanopyLayers), kCanopyLayers - 1);
      Speck& cell = cells_[(layer * kTileCanopyCells + static_cast<int>(across.y)) * kTileCanopyCells +
                           static_cast<int>(across.x)];
      cell.shown += speck.shown * area;
      cell.scattering += speck.scattering * tint;
    }
  }

  void store() const {
    constexpr float kThickest = 1000;
    const Speck* cell = cells_.data();
    for (int layer = 0; layer < kCanopyLayers; ++layer) {
      const auto heightAt = [&](int i) { return canopyHeightAt(grid_, static_cast<float>(i) / kCanopyLayers); };
      const float volume = cellWidth_ * cellWidth_ * (heightAt(layer + 1) - heightAt(layer));
      for (int i = 0; i < kTileCanopyCells * kTileCanopyCells; ++i, ++cell) {
        if (cell->scattering.a == 0) continue;
        const ivec2 at = firstCell_ + ivec2(i % kTileCanopyCells, i / kTileCanopyCells);
        const size_t index = (static_cast<size_t>(layer) * canopy_.size.y + at.y) * canopy_.size.x + at.x;
        canopy_.extinctions[index] = glm::packHalf2x16(glm::min(cell->shown / volume, kThickest));
        canopy_.albedos[index] = glm::sqrt(glm::min(cell->scattering / cell->scattering.a, 1.0F)) * 255.0F + 0.5F;
      }
    }
  }

 private:
  [[nodiscard]] float groundAt(vec2 across) const {
    const Image<float>& ground = canopy_.ground;
    const vec2 place = (vec2(firstCell_) + across) * static_cast<float>(kSamplesPerCell);
    const ivec2 at = glm::min(ivec2(place), ivec2(ground.width, ground.height) - 2);
    const vec2 f = place - vec2(at);
    return mix(mix(ground.at(at.x, at.y), ground.at(at.x + 1, at.y), f.x),
               mix(ground.at(at.x, at.y + 1), ground.at(at.x + 1, at.y + 1), f.x), f.y);
  }

  const ProbeGrid& grid_;
  ivec2 firstCell_;
  vec2 corner_;
  float cellWidth_;
  Canopy& canopy_;
  std::vector<Speck> cells_ = std::vector<Speck>(size_t{kTileCanopyCells} * kTileCanopyCells * kCanopyLayers);
};

}  // namespace

ProbeGrid layOutProbes(const World& world, const ProbeSettings& settings, float spacing) {
  constexpr float kLeastHeight = 8;
  std::vector<float> heights(world.models.size());
  parallelFor(heights.size(), [&](size_t i) { heights[i] = heightOf(world.models[i]); });
  ProbeGrid grid{.spacing = spacing, .layers = kFollowingLayers, .height = kLeastHeight};
  vec2 low(world.ground.size);
  vec2 high(-world.ground.size);
  for (const Instance& instance : world.instances) {
    const vec2 place = placeOf(instance);
    const bool outside = std::max(std::abs(place.x), std::abs(place.y)) > world.ground.size / 2;
    const ModelKind kind = world.models[instance.model].kind;
    if (outside || kind == ModelKind::Terrain || kind == ModelKind::Water) continue;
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
  for (;; grid.spacing *= 1.125F) {
    grid.firstTile = glm::floor(low / tileWidth(grid));
    grid.tiles = ivec2(glm::ceil(high / tileWidth(grid))) - grid.firstTile;
    if (grid.tiles.x * grid.tiles.y <= kMostTiles * kMostTiles && std::max(grid.tiles.x, grid.tiles.y) <= 32) break;
  }
  return grid;
}

Canopy buildCanopy(const World& world, const ProbeGrid& grid) {
  std::vector<std::vector<Speck>> specks(world.models.size());
  std::vector<float> reaches(world.models.size());
  parallelFor(specks.size(), [&](size_t i) {
    const Model& model = world.models[i];
    if (model.kind == ModelKind::Tree || model.kind == ModelKind::Cover) specks[i] = specksOf(world, model);
    // Whichever way it leans.
    for (const Speck& speck : specks[i]) reaches[i] = std::max(reaches[i], glm::length(speck.position));
  });

  std::vector<std::vector<std::pair<const Instance*, float>>> visitors(static_cast<size_t>(grid.tiles.x) *
                                                                       grid.tiles.y);
  const auto invite = [&](const Instance& instance, float weight) {
    const float reach = reaches[instance.model] * instance.scale;
    const auto tileAt = [&](float by) {
      return ivec2(glm::floor((placeOf(instance) + by) / tileWidth(grid))) - grid.firstTile;
    };
    const ivec2 first = glm::max(tileAt(-reach), 0);
    const ivec2 last = glm::min(tileAt(reach), grid.tiles - 1);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) visitors[y * grid.tiles.x + x].emplace_back(&instance, weight);
    }
  };
  for (const Instance& instance : world.instances) invite(instance, 1);
  std::vector<std::vector<Instance>> sown;
  for (const Cover& cover : world.cover) {
    if (cover.plan.reach < kLeastReachOfPlants) continue;
    // Where cells are wide, one plant stands for many.
    const int stride = std::max(static_cast<int>(0.35F * grid.spacing / cover.plan.spacing), 1);
    sown.push_back(sowGroundCover(world.ground, cover, gridPlace(grid, vec2(0)), gridPlace(grid, vec2(1)), stride));
    for (const Instance& plant : sown.back()) invite(plant, static_cast<float>(stride * stride));
  }

  Canopy canopy{{grid.tiles * kTileCanopyCells, kCanopyLayers}, groundUnder(world, grid)};
  canopy.extinctions.resize(static_cast<size_t>(canopy.size.x) * canopy.size.y * canopy.size.z);
  canopy.albedos.resize(canopy.extinctions.size(), Rgba8(0));
  parallelFor(visitors.size(), [&](int i) {
    TileCloud cloud(grid, {i % grid.tiles.x, i / grid.tiles.x}, canopy);
    for (const auto& [instance, weight] : visitors[i]) cloud.add(*instance, weight, specks[instance->model]);
    cloud.store();
  });
  return canopy;
}

}  // namespace sylva::render
