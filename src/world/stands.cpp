#include "world/stands.h"

#include <algorithm>
#include <cmath>

#include "world/build.h"
#include "world/scatter.h"
#include "world/trunks.h"

namespace sylva {
namespace {

constexpr float kHectare = 10000;
/// Two trees of a stand are at least this share of its mean spacing apart.
constexpr float kCrowding = 0.42F;
/// Leaves below this height are in a walker's way.
constexpr float kHeadroom = 3;
/// The most places that the stands may try for trees.
constexpr double kMaxSpots = 20e6;

class Planter {
 public:
  Planter(const Scene& scene, const std::vector<GrownSpecies>& species, const Landform& land, const Survey& survey)
      : scene_(scene), species_(species), land_(land), survey_(survey), paths_(scene.paths) {
    for (const Stand& stand : scene.stands) stands_.emplace_back(stand.area);
    for (const Clearing& clearing : scene.clearings) clearings_.emplace_back(clearing.area);
  }

  void plant(const PlacedTree& tree) {
    const GrownSpecies& species = *std::ranges::find(species_, tree.species, &GrownSpecies::name);
    const TreeShape& shape = species.variants[tree.variant % species.variants.size()];
    add(shape, tree.position, tree.scale, {0, 1, 0}, toRadians(tree.yaw), species.tint);
    if (tree.y) trees_.back().instance.position.y = *tree.y;
    // A tree placed by hand keeps the ground under the heart of its crown.
    trunks_.add(tree.position, 0.6F * shape.crownRadius * tree.scale);
  }

  void plantStand(size_t index) {
    const Stand& stand = scene_.stands[index];
    const float most = spotsPerSquareMetre(stand, scene_.scatter);
    if (most <= 0) return;
    const JitteredGrid grid{1 / std::sqrt(most), hashOf(stand.name, scene_.scatter.seed)};
    const SpeciesMix inner(stand.mix, species_);
    const SpeciesMix edge(stand.edgeMix.empty() ? stand.mix : stand.edgeMix, species_);
    const int reach = grid.reach(scene_.terrain.size);
    for (int y = -reach; y < reach; ++y) {
      for (int x = -reach; x < reach; ++x) {
        auto [place, random] = grid.at({x, y});
        if (!inSquare(place, scene_.terrain.size)) continue;
        const float lot = random.unit() * peakOf(stand);
        const float patch = drift(place / stand.driftSize, hash(grid.seed, 1));
        const float chance =
            groundShare(index, place) * survey_.share(stand.habitat, place) * (1 + stand.patchiness * (2 * patch - 1));
        if (chance <= 0) continue;
        const bool atEdge = depthInWood(place) < stand.edgeWidth * random.between(0.7F, 1.3F);
        if (lot >= chance * (atEdge ? stand.edgeDensity : 1)) continue;
        const vec2 parted = partedFromNeighbours(grid, {x, y});
        if (!inSquare(parted, scene_.terrain.size)) continue;
        grow(stand, (atEdge ? edge : inner).pick(place / stand.driftSize, grid.seed, random), parted, grid.seed,
             random);
      }
    }
  }

  /// How many times its plain density a stand reaches where it is thickest.
  static float peakOf(const Stand& stand) { return (1 + stand.patchiness) * std::max(stand.edgeDensity, 1.0F); }

  static float spotsPerSquareMetre(const Stand& stand, const Scatter& scatter) {
    return stand.density * scatter.treeDensity / kHectare * peakOf(stand);
  }

  std::vector<PlantedTree> take() { return std::move(trees_); }

 private:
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

  void grow(const Stand& stand, const GrownSpecies& species, vec2 place, uint32_t seed, Random& random) {
    const TreeShape& shape = species.variants[random.bits() % species.variants.size()];
    const float age = glm::mix(random.unit(), drift(place / stand.driftSize, hash(seed, 2)), 0.3F);
    const float scale = glm::mix(stand.scale.x, stand.scale.y, age);
    const float girth = shape.trunkRadius * scale;
    if (survey_.waterDistance(place) < 2 * girth + 0.3F || survey_.share(stand.habitat, place) == 0) return;
    if (trunks_.crowd(place, girth + stand.spacing) || paths_.obstructs(place, girth) ||
        overhangsPath(shape, place, scale))
      return;

    const float luck = random.unit();
    const float lean = toRadians(stand.lean) * (luck + 2 * std::pow(luck, 12.0F));
    const float bearing = random.between(0, 2 * kPi);
    const vec3 up(std::sin(lean) * std::cos(bearing), std::cos(lean), std::sin(lean) * std::sin(bearing));
    const float yaw = random.between(0, 2 * kPi);
    add(shape, place, scale, up, yaw, variedTint(species.tint, drift(place / stand.driftSize, hash(seed, 3)), random));
    trunks_.add(place, girth);
  }

  void add(const TreeShape& shape, vec2 place, float scale, vec3 up, float yaw, vec3 tint) {
    if (trees_.size() == kMaxTrees) {
      throw Error("{}: stands hold more than {} trees; lower their density, or terrain.size", scene_.source, kMaxTrees);
    }
    // Sink the trunk until its whole rim is buried, on the downhill side and on the side that its lean lifts.
    const float rim = 1.2F * shape.trunkRadius * scale;
    float foot = groundAt(place);
    for (int i = 0; i < 8; ++i) {
      foot = std::min(foot, groundAt(place + rim * vec2(std::cos(i * kPi / 4), std::sin(i * kPi / 4))));
    }
    foot -= rim * glm::length(vec2(up.x, up.z)) +
            0.4F * scene_.terrain.unevenness * std::min(spacingOf(survey_.ground()), 2.0F);
    trees_.push_back({{{place.x, foot, place.y}, scale, standing(up, yaw), tint, shape.model}, &shape});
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

std::vector<PlantedTree> plantTrees(const Scene& scene, const std::vector<GrownSpecies>& species, const Landform& land,
                                    const Survey& survey) {
  if (species.empty()) return {};
  double spots = 0;
  for (const Stand& stand : scene.stands) spots += Planter::spotsPerSquareMetre(stand, scene.scatter);
  if (spots * scene.terrain.size * scene.terrain.size > kMaxSpots) {
    throw Error("{}: stands are too dense for so large a terrain; lower their density, or terrain.size", scene.source);
  }
  Planter planter(scene, species, land, survey);
  for (const PlacedTree& tree : scene.trees) planter.plant(tree);
  for (const bool understorey : {false, true}) {
    for (size_t i = 0; i < scene.stands.size(); ++i) {
      if (scene.stands[i].understorey == understorey) planter.plantStand(i);
    }
  }
  return planter.take();
}

}  // namespace sylva
