#include "render/probes/canopy.h"

#include <algorithm>
#include <glm/packing.hpp>

#include "world/ground_cover.h"

namespace sylva::render {
namespace {

using namespace shading;

constexpr int kGroundSide = kTileGroundCells + 1;

/// Sums the specks that fall in one tile, whose ground is known.
class TileCloud {
 public:
  TileCloud(const ProbeGrid& grid, vec2 corner, CanopyTile& canopy)
      : grid_(grid), corner_(corner), cellWidth_(grid.spacing / kColumnCells), canopy_(canopy) {}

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
    // The wider a cell, the more its leaves bunch within it and hide each other.
    const float unhidden = std::min(std::pow(cellWidth_, -0.23F), 1.0F);
    const auto heightAt = [&](int i) { return canopyHeightAt(grid_, static_cast<float>(i) / kCanopyLayers); };
    for (int i = 0; i < static_cast<int>(cells_.size()); ++i) {
      const Speck& cell = cells_[i];
      canopy_.extinctions[i] = canopy_.albedos[i] = 0;
      if (cell.scattering.a == 0) continue;
      const int layer = i / (kTileCanopyCells * kTileCanopyCells);
      const float volume = cellWidth_ * cellWidth_ * (heightAt(layer + 1) - heightAt(layer));
      canopy_.extinctions[i] = glm::packHalf2x16(glm::min(cell.shown * (unhidden / volume), kThickest));
      canopy_.albedos[i] = glm::packUnorm4x8(glm::sqrt(glm::min(cell.scattering / cell.scattering.a, 1.0F)));
    }
  }

 private:
  [[nodiscard]] float groundAt(vec2 across) const {
    const vec2 place = across * (float{kTileGroundCells} / kTileCanopyCells);
    const ivec2 at = glm::min(ivec2(place), kTileGroundCells - 1);
    const vec2 f = place - vec2(at);
    const float* row = &canopy_.ground[at.y * kGroundSide + at.x];
    return mix(mix(row[0], row[1], f.x), mix(row[kGroundSide], row[kGroundSide + 1], f.x), f.y);
  }

  const ProbeGrid& grid_;
  vec2 corner_;
  float cellWidth_;
  CanopyTile& canopy_;
  std::vector<Speck> cells_ = std::vector<Speck>(size_t{kTileCanopyCells} * kTileCanopyCells * kCanopyLayers);
};

}  // namespace

CanopyMaker::CanopyMaker(const World& world, const ProbePlan& plan)
    : grid_(plan.grid),
      ground_{.size = world.ground.size,
              .heights = world.ground.heights,
              .surround = world.ground.surround,
              .reach = world.ground.reach,
              .sites = world.ground.sites},
      specks_(world.models.size()),
      reaches_(world.models.size()),
      tiles_{gridPlace(grid_, vec2(0)), tileWidth(grid_), plan.lastFirstTile - grid_.firstTile + grid_.tiles},
      visitors_(static_cast<size_t>(tiles_.count.x) * tiles_.count.y) {
  std::ranges::copy_if(world.cover, std::back_inserter(cover_),
                       [](const Cover& cover) { return cover.plan.reach >= kLeastReachOfPlants; });
  // How far each model's specks lie from its upright axis.
  std::vector<float> spreads(specks_.size());
  parallelFor(specks_.size(), [&](size_t i) {
    const Model& model = world.models[i];
    if (model.kind == ModelKind::Tree || model.kind == ModelKind::Cover) specks_[i] = specksOf(world, model);
    for (const Speck& speck : specks_[i]) {
      reaches_[i] = std::max(reaches_[i], glm::length(speck.position));
      spreads[i] = std::max(spreads[i], std::hypot(speck.position.x, speck.position.z));
    }
  });
  for (const Instance& instance : world.instances) {
    if (specks_[instance.model].empty()) continue;
    const vec3 up = rotate(instance.rotation, vec3(0, 1, 0));
    const float reach = (spreads[instance.model] + reaches_[instance.model] * std::hypot(up.x, up.z)) * instance.scale;
    bool visits = false;
    tiles_.under({instance.position - reach, instance.position + reach}).forEach([&](ivec2 tile) {
      visitors_[tiles_.indexOf(tile)].push_back(trees_.size());
      visits = true;
    });
    if (visits) trees_.push_back(instance);
  }
}

void CanopyMaker::make(ivec2 tile, CanopyTile& canopy) const {
  const float width = tileWidth(grid_);
  for (int i = 0; i < kGroundSide * kGroundSide; ++i) {
    const ivec2 sample = tile * kTileGroundCells + ivec2(i % kGroundSide, i / kGroundSide);
    canopy.ground[i] = landHeightAt(ground_, vec2(sample) * (width / kTileGroundCells));
  }
  const vec2 corner = vec2(tile) * width;
  TileCloud cloud(grid_, corner, canopy);
  for (const uint32_t i : visitors_[tiles_.indexOf(tile - grid_.firstTile)])
    cloud.add(trees_[i], 1, specks_[trees_[i].model]);
  for (const Cover& cover : cover_) {
    const CoverPlan& plan = cover.plan;
    const float reach = std::ranges::max(std::span(reaches_).subspan(plan.firstModel, plan.variants)) * plan.scale.y;
    // Where cells are wide, one plant stands for many.
    const int stride = std::max(static_cast<int>(0.35F * grid_.spacing / plan.spacing), 1);
    for (const Instance& plant : sowGroundCover(ground_, cover, corner - reach, corner + width + reach, stride)) {
      cloud.add(plant, static_cast<float>(stride * stride), specks_[plant.model]);
    }
  }
  cloud.store();
}

}  // namespace sylva::render
