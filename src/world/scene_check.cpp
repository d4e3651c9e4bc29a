#include <algorithm>

#include "world/scene.h"

namespace sylva {
namespace {

class Checker {
 public:
  explicit Checker(const Scene& scene) : scene_(scene) {
    for (const Species& species : scene.species) speciesNames_.emplace_back(species.name);
  }

  template <typename Named>
  void names(const std::vector<Named>& list, std::string_view key) const {
    for (size_t i = 0; i < list.size(); ++i) {
      const std::string& name = list[i].name;
      if (name.empty()) throw Error("{}: {}.{}.name is missing; give it a name", scene_.source, key, i);
      const size_t first = std::ranges::find(list, name, &Named::name) - list.begin();
      if (first == i) continue;
      throw Error("{}: {}.{}.name is \"{}\", and so is {}.{}.name; give each a name of its own", scene_.source, key, i,
                  name, key, first);
    }
  }

  const Species& species(const std::string& name, const std::string& key) const {
    const auto found = std::ranges::find(scene_.species, name, &Species::name);
    if (found != scene_.species.end()) return *found;
    throw Error("{}: {}.species is \"{}\", which is not in species; {}", scene_.source, key, name,
                speciesNames_.empty() ? "add it there" : suggestName(name, speciesNames_));
  }

  void mix(const std::vector<Share>& shares, const std::string& key) const {
    for (size_t i = 0; i < shares.size(); ++i) species(shares[i].species, fmt::format("{}.{}", key, i));
  }

  void bounds(vec2 pair, const std::string& key) const {
    if (pair.x <= pair.y) return;
    throw Error("{}: {} is [{}, {}]; put the smaller number first", scene_.source, key, pair.x, pair.y);
  }

  void habitat(const Habitat& habitat, const std::string& key) const {
    bounds(habitat.slope, key + ".slope");
    bounds(habitat.height, key + ".height");
    bounds(habitat.waterDistance, key + ".water_distance");
    bounds(habitat.pathDistance, key + ".path_distance");
  }

  void line(const std::vector<vec2>& points, const std::string& key) const {
    if (std::ranges::any_of(points, [&](vec2 point) { return point != points[0]; })) return;
    throw Error("{}: {}.points is too short for a line; give at least two different [x, z]", scene_.source, key);
  }

  void view(const Viewpoint& viewpoint, const std::string& key) const {
    if (glm::distance(viewpoint.position, viewpoint.target) >= 1e-3F) return;
    throw Error("{}: {}.target is where {}.position is; move one of them", scene_.source, key, key);
  }

 private:
  const Scene& scene_;
  std::vector<std::string_view> speciesNames_;
};

void checkPlants(const Scene& scene, const Checker& check) {
  check.names(scene.species, "species");
  size_t models = 0;
  for (const Species& species : scene.species) {
    models += std::clamp<size_t>(species.seeds.size(), 1, scene.scatter.maxVariants);
  }
  if (models > kMaxTreeModels) {
    throw Error("{}: species have {} seeds in all, and the limit is {}; remove some, or lower scatter.max_variants",
                scene.source, models, kMaxTreeModels);
  }
  check.names(scene.stands, "stands");
  check.mix(scene.horizon.mix, "horizon.mix");
  for (size_t i = 0; i < scene.stands.size(); ++i) {
    check.mix(scene.stands[i].mix, fmt::format("stands.{}.mix", i));
    check.mix(scene.stands[i].edgeMix, fmt::format("stands.{}.edge_mix", i));
    check.bounds(scene.stands[i].scale, fmt::format("stands.{}.scale", i));
    check.habitat(scene.stands[i].habitat, fmt::format("stands.{}", i));
  }
  for (size_t i = 0; i < scene.trees.size(); ++i) {
    const PlacedTree& tree = scene.trees[i];
    const size_t variants = std::max<size_t>(1, check.species(tree.species, fmt::format("trees.{}", i)).seeds.size());
    if (static_cast<size_t>(tree.variant) < variants) continue;
    throw Error("{}: trees.{}.variant is {}, but \"{}\" has no such seed; use at most {}, or add to its seeds",
                scene.source, i, tree.variant, tree.species, variants - 1);
  }
  for (size_t i = 0; i < scene.cover.size(); ++i) {
    check.bounds(scene.cover[i].light, fmt::format("cover.{}.light", i));
    check.bounds(scene.cover[i].scale, fmt::format("cover.{}.scale", i));
    check.bounds(scene.cover[i].needles, fmt::format("cover.{}.needles", i));
    check.habitat(scene.cover[i].habitat, fmt::format("cover.{}", i));
  }
}

void checkLand(const Scene& scene, const Checker& check) {
  check.bounds(scene.terrain.heightRange, "terrain.height_range");
  for (size_t i = 0; i < scene.paths.size(); ++i) check.line(scene.paths[i].points, fmt::format("paths.{}", i));
  const Water& water = scene.water;
  for (size_t i = 0; i < water.rivers.size(); ++i)
    check.line(water.rivers[i].points, fmt::format("water.rivers.{}", i));
  for (size_t i = 0; i < water.ponds.size(); ++i) {
    if (!water.ponds[i].area.points.empty() || water.ponds[i].fixedLevel) continue;
    throw Error("{}: water.ponds.{} is everywhere, so it has no rim; give it area.points, or a fixed_level",
                scene.source, i);
  }
  check.names(scene.props, "props");
  for (size_t i = 0; i < scene.props.size(); ++i) {
    check.bounds(scene.props[i].scale, fmt::format("props.{}.scale", i));
    check.habitat(scene.props[i].habitat, fmt::format("props.{}", i));
  }
  for (size_t i = 0; i < scene.bridges.size(); ++i) {
    const float length = glm::distance(scene.bridges[i].from, scene.bridges[i].to);
    if (length >= 1 && length <= 40) continue;
    throw Error("{}: bridges.{} is {:.1f} m long; put its ends 1 to 40 m apart", scene.source, i, length);
  }
}

void checkCameras(const Scene& scene, const Checker& check) {
  check.view(scene.camera, "camera");
  check.names(scene.shots, "shots");
  for (size_t i = 0; i < scene.shots.size(); ++i) check.view(scene.shots[i].view, fmt::format("shots.{}", i));
  const std::vector<FlightKey>& keys = scene.flight.keys;
  for (size_t i = 0; i < keys.size(); ++i) {
    check.view(keys[i].view, fmt::format("flight.keys.{}", i));
    if (i == 0 || keys[i].time > keys[i - 1].time) continue;
    throw Error("{}: flight.keys.{}.time is {}; make it later than the key before, which is at {}", scene.source, i,
                keys[i].time, keys[i - 1].time);
  }
}

}  // namespace

void checkScene(const Scene& scene) {
  const Terrain& terrain = scene.terrain;
  if (terrain.spacing > 0 && terrain.size / terrain.spacing > kMaxTerrainCells) {
    throw Error("{}: terrain.spacing is {}, which makes more than {} cells a side; use at least {}", scene.source,
                terrain.spacing, kMaxTerrainCells, terrain.size / kMaxTerrainCells);
  }
  const Checker check(scene);
  checkLand(scene, check);
  checkPlants(scene, check);
  checkCameras(scene, check);
}

}  // namespace sylva
