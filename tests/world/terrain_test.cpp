// The land's shape, its tiles, and the layers that lie on it.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/bare_scene.h"
#include "world/erosion.h"
#include "world/terrain_mesh.h"

namespace sylva {
namespace {

using test::bareScene, test::build, test::layerAt, test::onMap, test::placesOf;

/// The height of the first triangle over `place` that is seen from its front from above; NaN where there is none.
float meshHeight(const Mesh& mesh, vec2 place) {
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    vec3 corner[3];
    for (int k = 0; k < 3; ++k) corner[k] = mesh.positions[mesh.indices[i + k]] - vec3(place.x, 0, place.y);
    const vec3 areas(glm::cross(corner[1], corner[2]).y, glm::cross(corner[2], corner[0]).y,
                     glm::cross(corner[0], corner[1]).y);
    const float area = areas.x + areas.y + areas.z;
    if (area > 1e-3F && std::min({areas.x, areas.y, areas.z}) >= 0) {
      return glm::dot(areas, vec3(corner[0].y, corner[1].y, corner[2].y)) / area;
    }
  }
  return NAN;
}

/// Each level of a tile, within the square or beyond it.
std::vector<Mesh> meshesOf(const World& world, uint32_t model) {
  const auto tile = std::ranges::find(world.tiles, model, &GroundTile::model);
  std::vector<Mesh> meshes;
  for (const ModelLevel& level : world.models[model].levels) {
    meshes.push_back(tile == world.tiles.end() ? level.parts[0].mesh : meshTile(world.ground, *tile, meshes.size()));
  }
  return meshes;
}

TEST(Terrain, FeaturesAddUpWhereTheyArePut) {
  Scene scene = bareScene();
  scene.terrain.features = {{.points = {{20, -30}}, .radius = 20, .height = 8},
                            {.points = {{20, -60}, {20, 60}}, .radius = 4, .height = -1, .plateau = 0.5F}};
  const Ground ground = build(scene).ground;
  EXPECT_FLOAT_EQ(ground.heights.at(84, 34), 7);
  EXPECT_FLOAT_EQ(heightAt(ground, {30, -30}), 4);
  EXPECT_FLOAT_EQ(heightAt(ground, {22, 30}), -1);
  EXPECT_FLOAT_EQ(heightAt(ground, {-30, 20}), 0);
}

TEST(Terrain, APathIsCutIntoASlope) {
  Scene scene = bareScene();
  scene.terrain.features = {{.points = {{-99, -30}, {99, -30}}, .radius = 60, .height = 20}};
  scene.paths = {{.points = {{-40, 0}, {40, 0}}, .width = 2}};
  const Landform land(scene);
  const auto fall = [&land](float x) { return land.height({x, -0.5F}) - land.height({x, 0.5F}); };
  EXPECT_NEAR(fall(55), 0.5F, 0.01F);
  EXPECT_LT(fall(0), 0.12F);
}

TEST(Terrain, EachLevelStatesItsTrueError) {
  Scene scene = bareScene();
  scene.terrain = {.size = 64, .spacing = 1, .relief = 6, .reliefSize = 30};
  const World world = build(scene);
  ASSERT_EQ(world.instances.size(), 1);
  const std::vector<ModelLevel>& levels = world.models[world.instances[0].model].levels;
  const std::vector<Mesh> meshes = meshesOf(world, world.instances[0].model);
  ASSERT_GE(levels.size(), 4);
  for (size_t level = 2; level < levels.size(); ++level) {
    float worst = 0;
    for (int i = 0; i < 65 * 65; ++i) {
      const vec2 place = placeOf({i % 65, i / 65}, 65, 64);
      const float meshed = meshHeight(meshes[level], place);
      ASSERT_FALSE(std::isnan(meshed));
      worst = std::max(worst, std::abs(meshed - heightAt(world.ground, place)));
    }
    EXPECT_NEAR(levels[level].error, worst, 1e-3F);
  }
}

TEST(Terrain, TilesCoverTheLandOnceAndSkirtsCloseTheirCracks) {
  Scene scene = bareScene();
  scene.terrain = {.size = 128, .spacing = 1, .relief = 6, .unevenness = 0.4F};
  scene.horizon = {.distance = 400, .height = 100, .ridgeSize = 200, .trees = 0};
  const World world = build(scene);
  std::vector<std::vector<Mesh>> meshes;
  meshes.reserve(world.models.size());
  for (uint32_t model = 0; model < world.models.size(); ++model) meshes.push_back(meshesOf(world, model));
  // Up and down the line x = 64, which parts the square from the first ring and then tiles of one ring from each other.
  for (int z = -127; z < 128; z += 2) {
    float lowestSurface = kFarAway;
    float highestHem = -kFarAway;
    int tiles = 0;
    for (const Instance& tile : world.instances) {
      const vec2 place = vec2(64, z) - onMap(tile);
      if (std::isnan(meshHeight(meshes[tile.model].back(), place))) continue;
      ++tiles;
      for (const Mesh& mesh : meshes[tile.model]) {
        const float surface = meshHeight(mesh, place);
        const vec3 hem = mesh.positions.back();
        lowestSurface = std::min(lowestSurface, surface);
        highestHem = std::max(highestHem, surface - (meshHeight(mesh, {hem.x, hem.z}) - hem.y));
      }
    }
    EXPECT_EQ(tiles, 2) << z;
    EXPECT_LT(highestHem, lowestSurface) << z;
  }
  const Mesh& mesh = world.models.back().levels.back().parts[0].mesh;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const vec3 a = mesh.positions[mesh.indices[i]];
    const vec3 front =
        glm::normalize(glm::cross(mesh.positions[mesh.indices[i + 1]] - a, mesh.positions[mesh.indices[i + 2]] - a));
    EXPECT_TRUE(front.y > 0.01F || glm::dot(front, a) > 0) << "a skirt faces inwards";
  }
}

TEST(Erosion, DeepensAValleyMoreThanItsSidesAndLeavesAPlainAlone) {
  Image<float> heights(33, 33);
  EXPECT_EQ(std::ranges::max(erodedDepths(heights, 1, 1).pixels), 0);
  for (int i = 0; i < 33 * 33; ++i)
    heights.pixels[i] = 0.2F * static_cast<float>(i - i % 33) / 33 + 0.3F * std::abs(i % 33 - 16.0F);
  const Image<float> depths = erodedDepths(heights, 1, 0.5F);
  EXPECT_GT(depths.at(16, 16), 2 * depths.at(3, 16));
  EXPECT_GE(std::ranges::min(depths.pixels), 0);
  EXPECT_EQ(depths.at(16, 0), 0);
}

TEST(ForestFloor, FollowsTreesPathsAndSlope) {
  Scene scene = bareScene();
  const auto wood = [](const char* species, vec2 centre) {
    return Stand{.name = species, .area = {.points = {centre}, .radius = 26}, .density = 900, .mix = {{species}}};
  };
  scene.stands = {wood("ash", {-32, -32}), wood("pine", {32, -32})};
  scene.paths = {{.points = {{-64, 20}, {64, 20}}, .width = 3}};
  scene.terrain.features = {{.points = {{40, 48}}, .radius = 12, .height = 20}};
  scene.cover = {{.density = 0.5F}, {.plant = CoverKind::Fern, .density = 0.5F, .light = {0, 0.4F}}};
  const World world = build(scene);

  EXPECT_EQ(layerAt(world, {-32, 45}), "grass");
  EXPECT_EQ(layerAt(world, {-32, -32}), "litter");
  EXPECT_THAT(layerAt(world, {32, -32}), testing::AnyOf("needles", "moss"));
  EXPECT_EQ(layerAt(world, {0, 20}), "path");
  EXPECT_EQ(layerAt(world, {46, 48}), "rock");
  const auto& [first, last] = world.ground.weights;
  for (size_t i = 0; i < first.pixels.size(); ++i) {
    const ivec4 sums = ivec4(first.pixels[i]) + ivec4(last.pixels[i]);
    ASSERT_EQ(sums.x + sums.y + sums.z + sums.w, 255);
  }

  ASSERT_GT(placesOf(world, "grass").size(), 4000);
  ASSERT_GT(placesOf(world, "fern").size(), 500);
  for (const vec2 place : placesOf(world, "grass")) {
    ASSERT_GT(std::abs(place.y - 20), 1.5F);
    ASSERT_GT(glm::distance(place, vec2(-32, -32)), 12);
  }
  for (const vec2 place : placesOf(world, "fern")) ASSERT_LT(place.y, 0);
}

TEST(Layers, OneThatIsLeftOutGivesWayToAnother) {
  Scene scene = bareScene();
  scene.terrain.layers[0].amount = 0;
  EXPECT_EQ(layerAt(build(scene), {0, 0}), "litter");
}

TEST(Layers, ACliffIsReadFromItsSideAndSoIsNotStretched) {
  for (const vec3 normal : {vec3(0, 1, 0), vec3(1, 0, 0), vec3(0.1F, 0.2F, -1), vec3(1, 1, 1)}) {
    const vec3 unit = normalize(normal);
    const vec3 across = normalize(cross(unit, {0.3F, 0.1F, 0.7F}));
    const shading::Patch spot{{3, 4, 5}, across, cross(unit, across), unit};
    EXPECT_GT(std::abs(determinant(projectionOf(spot).at.slopes)), 0.57F);
  }
}

}  // namespace
}  // namespace sylva
