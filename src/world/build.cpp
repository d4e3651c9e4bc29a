#include "world/build.h"

#include <algorithm>

#include "world/distant_trees.h"
#include "world/ground_cover.h"
#include "world/terrain_mesh.h"

namespace sylva {
namespace {

void skipFinestLevels(Model& model, int count) {
  std::vector<ModelLevel>& levels = model.levels;
  levels.erase(levels.begin(), levels.begin() + std::min(count, static_cast<int>(levels.size()) - 1));
  levels.front().error = 0;
}

}  // namespace

World buildWorld(const Scene& scene, TreeStock stock) {
  checkScene(scene);
  World world;
  const std::vector<GrownSpecies> species = addSpecies(scene, std::move(stock), world);
  const Landform land(scene);
  const std::vector<PlantedTree> trees = plantTrees(scene, species, land);
  for (const PlantedTree& tree : trees) world.instances.push_back(tree.instance);
  world.treeCount = trees.size();

  const std::vector<Instance> distant = plantDistantTrees(scene, species, land);
  world.instances.insert(world.instances.end(), distant.begin(), distant.end());
  world.distantTreeCount = distant.size();

  world.ground = shapeGround(scene.terrain, land);
  surveySurround(world.ground, land, scene.horizon.distance);
  const ForestFloor floor(scene, world.ground, trees);
  paintGround(world, floor, scene.terrain.seed);
  addGroundCover(world, scene, floor);
  addTerrainTiles(world, land, scene.horizon.distance);
  for (Model& model : world.models) skipFinestLevels(model, scene.scatter.skipLevels);
  return world;
}

}  // namespace sylva
