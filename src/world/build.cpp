#include "world/build.h"

#include <algorithm>

#include "world/distant_trees.h"
#include "world/ground_cover.h"
#include "world/terrain_mesh.h"
#include "world/water_mesh.h"

namespace sylva {
namespace {

void skipFinestLevels(Model& model, int count) {
  std::vector<ModelLevel>& levels = model.levels;
  levels.erase(levels.begin(), levels.begin() + std::min(count, static_cast<int>(levels.size()) - 1));
  levels.front().error = 0;
  if (count > 0) model.closeBark = {};
}

void replaceHeights(Ground& ground, const Image<float>& heights) {
  const vec2 step = vec2(heights.width - 1, heights.height - 1) / static_cast<float>(ground.heights.width - 1);
  visitMap(ground.heights.width, ground.size,
           [&](ivec2 at, vec2) { ground.heights.at(at.x, at.y) = sampleSmoothly(heights, vec2(at) * step); });
}

/// A large terrain takes seconds to shape, so what is surely too much for it is refused on a coarse draft.
void checkCountsOnDraft(const Scene& scene, const Landform& land) {
  constexpr int kDraftSamples = 2 * kTileCells + 1;
  const float size = scene.terrain.size;
  const int samples = samplesOf(scene.terrain);
  if (samples <= 4 * kDraftSamples || !scene.terrain.finalHeights.pixels.empty()) return;
  Ground ground = shapeGround({.size = size, .spacing = size / (kDraftSamples - 1)}, land);
  const WaterField water = carveWater(scene.water, ground);
  Image<float> slopes(kDraftSamples, kDraftSamples);
  visitMap(kDraftSamples, size, [&](ivec2 at, vec2 place) {
    slopes.at(at.x, at.y) =
        slopeOf([&](vec2 near) { return land.height(near); }, place, size / static_cast<float>(samples - 1));
  });
  const Survey survey(scene, ground, water, std::move(slopes));
  checkTreeCount(scene, land, survey);
  checkPropCount(scene, survey);
}

Capsule trunkOf(const PlantedTree& tree) {
  const Instance& instance = tree.instance;
  const float radius = tree.shape->trunkRadius * instance.scale;
  const float length = std::max(tree.shape->trunkHeight * instance.scale - radius, 0.0F);
  return {instance.position, instance.position + rotate(instance.rotation, vec3(0, length, 0)), radius};
}

}  // namespace

World buildWorld(const Scene& scene, TreeStock stock, PropStock props) {
  return buildWorld(scene, [&] { return WorldStock{std::move(stock), std::move(props)}; });
}

World buildWorld(const Scene& scene, const std::function<WorldStock()>& makeStock) {
  checkScene(scene);
  World world;
  const Landform land(scene);
  checkCountsOnDraft(scene, land);
  world.ground = shapeGround(scene.terrain, land);
  const WaterField water = carveWater(scene.water, world.ground);
  if (!scene.terrain.finalHeights.pixels.empty()) replaceHeights(world.ground, scene.terrain.finalHeights);
  const Survey survey(scene, world.ground, water);
  checkTreeCount(scene, land, survey);
  checkPropCount(scene, survey);

  WorldStock stock = makeStock();
  const std::vector<GrownSpecies> species = addSpecies(scene, std::move(stock.trees), world);
  surveySurround(world.ground, land, scene.horizon.distance);
  const std::vector<PlantedTree> trees = plantTrees(scene, species, land, survey);
  for (const PlantedTree& tree : trees) {
    world.instances.push_back(tree.instance);
    world.trunks.push_back(trunkOf(tree));
  }
  world.treeCount = trees.size();
  const std::vector<Instance> distant = plantDistantTrees(scene, species, land);
  world.instances.insert(world.instances.end(), distant.begin(), distant.end());
  world.distantTreeCount = distant.size();

  const std::vector<PropFootprint> footprints = addProps(world, scene, std::move(stock.props), survey, trees);
  const Image<Site> floor = surveyFloor(scene, survey, trees);
  paintGround(world.ground, scene.terrain, survey, floor, footprints);
  planGroundCover(world, scene, survey, floor);
  addTerrainTiles(world, land, scene.horizon.distance);
  world.water = {scene.water.absorption, scene.water.colour, scene.water.ripples};
  addWater(world, water);
  for (Model& model : world.models) {
    if (model.kind != ModelKind::Terrain) skipFinestLevels(model, scene.scatter.skipLevels);
  }
  return world;
}

}  // namespace sylva
