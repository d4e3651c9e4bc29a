#include "world/stands.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include "world/scatter.h"
#include "world/trunks.h"

namespace sylva {
namespace {

/// Two trees of a stand are at least this share of its mean spacing apart.
constexpr float kCrowding = 0.42F;
/// Leaves below this height are in a walker's way.
constexpr float kHeadroom = 3;
/// The most places that the stands may try for trees.
constexpr double kMaxSpots = 200e6;

Error tooManyTrees(const Scene& scene) {
  return Error("{}: stands are too dense for the terrain (the limit is {} trees); lower their density, or terrain.size",
               scene.source, kMaxTrees);
}

class Planter {
 public:
  Planter(const Scene& scene, const std::vector<GrownSpecies>& species, const Landform& land, const Survey& survey)
      : scene_(scene),
        species_(species),
        land_(land),
        survey_(survey),
        paths_(scene.paths),
        trunks_(scene.terrain.size) {
    for (const Stand& stand : scene.stands) stands_.emplace_back(stand.area);
    for (const Clearing& clearing : scene.clearings) clearings_.emplace_back(clearing.area);
  }

  void plant(const PlacedTree& tree) {
    const GrownSpecies& species = *std::ranges::find(species_, tree.species, &GrownSpecies::name);
    const TreeShape& shape = species.variants[tree.variant % species.variants.size()];
    const vec3 up = tree.lean > 0 ? directionOf(tree.leanBearing, 90 - tree.lean) : vec3(0, 1, 0);
    trees_.push_back(footed(shape, tree.position, tree.scale, up, toRadians(tree.yaw), species.tint * tree.tint));
    if (tree.y) trees_.back().instance.position.y = *tree.y;
    // A tree placed by hand keeps the ground under the heart of its crown.
    trunks_.add(tree.position, 0.6F * shape.crownRadius * tree.scale);
  }

  void plantStand(size_t index) {
    const Stand& stand = scene_.stands[index];
    const float most = spotsPerSquareMetre(stand, scene_.scatter);
    if (most <= 0) return;
    const Sowing sowing{index,
                        {1 / std::sqrt(most), hashOf(stand.name, scene_.scatter.seed)},
                        {stand.mix, species_},
                        {stand.edgeMix.empty() ? stand.mix : stand.edgeMix, species_}};
    const int reach = sowing.grid.reach(scene_.terrain.size);
    // Only whether a tree has room depends on those before it.
    constexpr int kRowsAtOnce = 64;
    for (int first = -reach; first < reach; first += kRowsAtOnce) {
      std::vector<std::vector<PlantedTree>> rows(std::min(kRowsAtOnce, reach - first));
      parallelFor(rows.size(), [&](int row) {
        for (int x = -reach; x < reach; ++x) {
          if (const auto tree = treeOfCell(sowing, {x, first + row})) rows[row].push_back(*tree);
        }
      });
      for (const PlantedTree& tree : rows | std::views::join) addIfThereIsRoom(tree, stand.spacing);
    }
  }

  /// How many times its plain density a stand reaches where it is thickest.
  static float peakOf(const Stand& stand) { return (1 + stand.patchiness) * std::max(stand.edgeDensity, 1.0F); }

  static float spotsPerSquareMetre(const Stand& stand, const Scatter& scatter) {
    return stand.density * scatter.treeDensity / kHectare * peakOf(stand);
  }

  std::vector<PlantedTree> take() { return std::move(trees_); }

  /// About how many trees the stands will have, from a sample of the ground.
  [[nodiscard]] double expectedCount() const {
    const vec2 half(scene_.terrain.size / 2);
    double count = static_cast<double>(scene_.trees.size());
    for (size_t index = 0; index < stands_.size(); ++index) {
      const Stand& stand = scene_.stands[index];
      count += spotsPerSquareMetre(stand, scene_.scatter) / peakOf(stand) * estimateOver(-half, half, [&](vec2 place) {
                 const float share = groundShare(index, place);
                 return share > 0 ? share * survey_.share(stand.habitat, place) : 0;
               });
    }
    return count;
  }

 private:
  struct Sowing {
    size_t stand;
    JitteredGrid grid;
    SpeciesMix inner;
    SpeciesMix edge;
  };

  [[nodiscard]] std::optional<PlantedTree> treeOfCell(const Sowing& sowing, ivec2 cell) const {
    const Stand& stand = scene_.stands[sowing.stand];
    const JitteredGrid& grid = sowing.grid;
    auto [place, random] = grid.at(cell);
    if (!inSquare(place, scene_.terrain.size)) return {};
    const float lot = random.unit() * peakOf(stand);
    float chance = groundShare(sowing.stand, place);
    if (chance > 0) chance *= survey_.share(stand.habitat, place);
    if (lot >= chance * peakOf(stand)) return {};
    chance *= 1 + stand.patchiness * (2 * drift(place / stand.driftSize, hash(grid.seed, 1)) - 1);
    const bool atEdge = depthInWood(place) < stand.edgeWidth * random.between(0.7F, 1.3F);
    if (lot >= chance * (atEdge ? stand.edgeDensity : 1)) return {};
    const vec2 parted = partedFromNeighbours(grid, cell);
    if (!inSquare(parted, scene_.terrain.size)) return {};
    const GrownSpecies& species =
        (atEdge ? sowing.edge : sowing.inner).pick(place / stand.driftSize, grid.seed, random);
    return grow(stand, species, parted, grid.seed, random);
  }

  void addIfThereIsRoom(const PlantedTree& tree, float spacing) {
    const vec2 place(tree.instance.position.x, tree.instance.position.z);
    const float girth = tree.shape->trunkRadius * tree.instance.scale;
    if (trunks_.crowd(place, girth + spacing)) return;
    if (static_cast<double>(trees_.size()) >= kEstimateMargin * kMaxTrees) throw tooManyTrees(scene_);
    trunks_.add(place, girth);
    trees_.push_back(tree);
  }

  [[nodiscard]] float groundAt(vec2 place) const {
    return land_.beyond(place) > 0 ? land_.height(place) : heightAt(survey_.ground(), place);
  }

  /// What is left to a stand at a place, 0..1, once later stands and clearings have had theirs.
  [[nodiscard]] float groundShare(size_t index, vec2 place) const {
    float share = stands_[index].share(place);
    for (size_t i = index + 1; i < stands_.size() && share > 0; ++i) {
      if (scene_.stands[i].understorey == scene_.stands[index].understorey) share *= 1 - stands_[i].share(place);
    }
    for (size_t i = 0; i < clearings_.size() && share > 0; ++i) share *= 1 - clearings_[i].share(place);
    return share;
  }

  /// The distance to open ground.
  [[nodiscard]] float depthInWood(vec2 place) const {
    float depth = 0;
    for (size_t i = 0; i < stands_.size(); ++i) {
      if (!scene_.stands[i].understorey) depth = std::max(depth, stands_[i].depth(place));
    }
    for (size_t i = 0; i < clearings_.size(); ++i) {
      if (scene_.clearings[i].leafyEdge) depth = std::min(depth, -clearings_[i].depth(place));
    }
    return depth;
  }

  /// A cell's place, moved away from any that are too close. Moving them, and not dropping one, keeps the density.
  static vec2 partedFromNeighbours(const JitteredGrid& grid, ivec2 cell) {
    const vec2 place = grid.at(cell).place;
    vec2 push(0);
    for (int i = 0; i < 9; ++i) {
      const vec2 away = place - grid.at(cell + ivec2(i % 3 - 1, i / 3 - 1)).place;
      const float distance = glm::length(away);
      if (distance > 0) push += away * (std::max(kCrowding * grid.spacing - distance, 0.0F) / (2 * distance));
    }
    return place + push;
  }

  /// Whether a tree's leaves would be in a walker's way. Below a path on a slope, even a high crown can be.
  [[nodiscard]] bool overhangsPath(const TreeShape& shape, vec2 place, float scale) const {
    if (!paths_.obstructs(place, 0.85F * shape.skirtRadius * scale)) return false;
    return groundAt(place) + shape.crownBase * scale < groundAt(paths_.middle(place)) + kHeadroom;
  }

  std::optional<PlantedTree> grow(const Stand& stand, const GrownSpecies& species, vec2 place, uint32_t seed,
                                  Random& random) const {
    const TreeShape& shape = species.variants[random.bits() % species.variants.size()];
    const float age = glm::mix(random.unit(), drift(place / stand.driftSize, hash(seed, 2)), 0.3F);
    const float scale = glm::mix(stand.scale.x, stand.scale.y, age);
    const float girth = shape.trunkRadius * scale;
    if (survey_.waterDistance(place) < 2 * girth + 0.3F || survey_.share(stand.habitat, place) == 0) return {};
    if (paths_.obstructs(place, girth) || overhangsPath(shape, place, scale)) return {};

    const float luck = random.unit();
    const float lean = toRadians(stand.lean) * (luck + 2 * std::pow(luck, 12.0F));
    const float bearing = random.between(0, 2 * kPi);
    std::optional up = vec3(std::sin(lean) * std::cos(bearing), std::cos(lean), std::sin(lean) * std::sin(bearing));
    const float yaw = random.between(0, 2 * kPi);
    const vec3 tint = variedTint(species.tint, drift(place / stand.driftSize, hash(seed, 3)), random);
    if (random.unit() < stand.fallen)
      up = fallenAlong(place, {std::cos(bearing), std::sin(bearing)}, shape.height * scale);
    if (!up) return {};
    return footed(shape, place, scale, *up, yaw, tint);
  }

  /// The way that a fallen trunk points, propped on its limbs; none if it would lie across a path.
  [[nodiscard]] std::optional<vec3> fallenAlong(vec2 place, vec2 way, float length) const {
    constexpr int kSteps = 8;
    constexpr float kPropped = 0.11F;
    float slope = -kFarAway;
    for (int i = 1; i <= kSteps; ++i) {
      const float run = length * static_cast<float>(i) / kSteps;
      if (paths_.obstructs(place + way * run, length / kSteps)) return {};
      slope = std::max(slope, (groundAt(place + way * run) - groundAt(place)) / run);
    }
    return glm::normalize(vec3(way.x, slope + kPropped, way.y));
  }

  [[nodiscard]] PlantedTree footed(const TreeShape& shape, vec2 place, float scale, vec3 up, float yaw,
                                   vec3 tint) const {
    // Sink the trunk until its whole rim is buried, on the downhill side and on the side that its lean lifts.
    const float rim = 1.2F * shape.trunkRadius * scale;
    float foot = groundAt(place);
    for (int i = 0; i < 8; ++i) {
      foot = std::min(foot, groundAt(place + rim * vec2(std::cos(i * kPi / 4), std::sin(i * kPi / 4))));
    }
    foot -= rim * glm::length(vec2(up.x, up.z)) +
            0.4F * scene_.terrain.unevenness * std::min(spacingOf(survey_.ground()), 2.0F);
    return {{{place.x, foot, place.y}, scale, standing(up, yaw), tint, shape.model}, &shape};
  }

  const Scene& scene_;
  const std::vector<GrownSpecies>& species_;
  const Landform& land_;
  const Survey& survey_;
  PathMap paths_;
  std::vector<Region> stands_;
  std::vector<Region> clearings_;
  Trunks trunks_;
  std::vector<PlantedTree> trees_;
};

}  // namespace

void checkTreeCount(const Scene& scene, const Landform& land, const Survey& survey) {
  if (scene.species.empty()) return;
  double spots = 0;
  for (const Stand& stand : scene.stands) spots += Planter::spotsPerSquareMetre(stand, scene.scatter);
  spots *= scene.terrain.size * scene.terrain.size;
  if (spots + static_cast<double>(scene.trees.size()) <= kMaxTrees) return;
  if (spots > kMaxSpots || Planter(scene, {}, land, survey).expectedCount() > kMaxTrees) throw tooManyTrees(scene);
}

std::vector<PlantedTree> plantTrees(const Scene& scene, const std::vector<GrownSpecies>& species, const Landform& land,
                                    const Survey& survey) {
  if (species.empty()) return {};
  Planter planter(scene, species, land, survey);
  for (const PlacedTree& tree : scene.trees) planter.plant(tree);
  for (const bool understorey : {false, true}) {
    for (size_t i = 0; i < scene.stands.size(); ++i) {
      if (scene.stands[i].understorey == understorey) planter.plantStand(i);
    }
  }
  std::vector<PlantedTree> trees = planter.take();
  if (scene.felled.empty()) return trees;
  const Trunks felled = felledGround(scene);
  const auto isFelled = [&](const PlantedTree& tree) {
    return felled.crowd({tree.instance.position.x, tree.instance.position.z}, 0);
  };
  trees.erase(std::remove_if(trees.begin() + scene.trees.size(), trees.end(), isFelled), trees.end());
  return trees;
}

Trunks felledGround(const Scene& scene) {
  Trunks discs(scene.terrain.size);
  for (const Felling& felling : scene.felled) discs.add(felling.position, felling.radius);
  return discs;
}

}  // namespace sylva
