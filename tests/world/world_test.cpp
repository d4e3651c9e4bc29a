#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "support/bare_scene.h"
#include "support/errors.h"
#include "tree/presets.h"
#include "world/build.h"
#include "world/portrait.h"
#include "world/scatter.h"
#include "world/shots.h"
#include "world/terrain_mesh.h"

namespace sylva {
namespace {

using test::bareScene, test::build, test::failsWith, test::layerAt, test::onMap, test::placesOf;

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

TEST(Region, MeasuresDiscsLinesAndLoops) {
  EXPECT_FLOAT_EQ(Region({.points = {{1, 1}}, .radius = 7}).depth({4, 5}), 2);
  const Region line({.points = {{0, 0}, {1, 0}, {50, 0}}, .radius = 2});
  EXPECT_FLOAT_EQ(line.depth({20, 5}), -3);
  EXPECT_FLOAT_EQ(line.depth({-3, 0}), -1) << "a short span beside a long one must not overshoot";
  Area square{.points = {{-10, -10}, {10, -10}, {10, 10}, {-10, 10}}, .radius = 0};
  EXPECT_LT(Region(square).depth({0, 0}), -10);
  square.closed = true;
  EXPECT_GT(Region(square).depth({0, 0}), 10);
  EXPECT_EQ(Region({}).share({1e4, 0}), 1);
}

TEST(Scatter, StandingTurnsAndThenTips) {
  const vec3 up = glm::normalize(vec3(0.3F, 1, -0.5F));
  EXPECT_LT(glm::distance(rotate(standing(up, 2), {0, 1, 0}), up), 1e-6F);
  EXPECT_LT(glm::distance(rotate(standing({0, 1, 0}, kPi / 2), {1, 0, 0}), vec3(0, 0, -1)), 1e-6F);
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

TEST(Stands, HaveTheirDensityAndMix) {
  Scene scene = bareScene();
  scene.terrain.size = 300;
  scene.terrain.spacing = 8;
  scene.stands = {{.density = 200, .mix = {{"ash", 3}, {"pine", 1}}, .driftSize = 10}};
  const World world = build(scene);
  EXPECT_NEAR(world.treeCount, 1800, 110);
  EXPECT_NEAR(static_cast<double>(placesOf(world, "ash").size()) / world.treeCount, 0.75, 0.1);
}

TEST(Stands, GiveWayToLaterStandsClearingsAndPaths) {
  Scene scene = bareScene();
  scene.stands = {{.name = "all", .density = 600, .mix = {{"ash"}}},
                  {.name = "copse", .area = {.points = {{-30, -30}}, .radius = 24}, .mix = {{"pine"}}}};
  scene.clearings = {{.area = {.points = {{30, -30}}, .radius = 24}}};
  scene.paths = {{.points = {{-64, 30}, {64, 30}}, .width = 2, .verge = 3}};
  const World world = build(scene);
  ASSERT_GT(placesOf(world, "ash").size(), 400);
  ASSERT_GT(placesOf(world, "pine").size(), 15);
  for (const vec2 place : placesOf(world, "ash")) {
    EXPECT_GT(glm::distance(place, vec2(-30, -30)), 19);
    EXPECT_GT(glm::distance(place, vec2(30, -30)), 19);
    EXPECT_GT(std::abs(place.y - 30), 4);
  }
  for (const vec2 place : placesOf(world, "pine")) EXPECT_LT(glm::distance(place, vec2(-30, -30)), 25);

  const auto southern = [](const World& of) {
    std::vector<vec2> places = placesOf(of, "ash");
    std::erase_if(places, [](vec2 place) { return place.y < 0; });
    return places;
  };
  scene.stands[1].density = 500;
  EXPECT_TRUE(southern(build(scene)) == southern(world)) << "the copse moved trees far from it";
}

TEST(Stands, GrowTheirEdgeMixBesideOpenGround) {
  Scene scene = bareScene();
  scene.stands = {{.mix = {{"ash"}}, .edgeWidth = 10, .edgeMix = {{"pine"}}}};
  scene.clearings = {{.area = {.points = {{0, 0}}, .radius = 20}}};
  const World world = build(scene);
  ASSERT_GT(placesOf(world, "pine").size(), 20);
  for (const vec2 place : placesOf(world, "pine")) EXPECT_LT(glm::length(place), 34);
  for (const vec2 place : placesOf(world, "ash")) EXPECT_GT(glm::length(place), 26);
  scene.clearings[0].leafyEdge = false;
  EXPECT_TRUE(placesOf(build(scene), "pine").empty());
}

TEST(Stands, BuryEveryTrunksRimOnRoughSlopes) {
  Scene scene = bareScene();
  scene.terrain = {.size = 128, .spacing = 0.5F, .relief = 14, .reliefSize = 50, .unevenness = 0.3F};
  scene.stands = {{.lean = 10}};
  const World world = build(scene);
  ASSERT_GT(world.treeCount, 250);
  for (size_t i = 0; i < world.treeCount; ++i) {
    const Instance& tree = world.instances[i];
    EXPECT_GT(tree.position.y, heightAt(world.ground, onMap(tree)) - 1);
    for (const vec3& vertex : std::span(world.models[tree.model].levels[0].parts[0].mesh.positions).first(8)) {
      const vec3 p = tree.position + rotate(tree.rotation, vertex) * tree.scale;
      if (inSquare({p.x, p.z}, 128)) {
        EXPECT_LT(p.y, heightAt(world.ground, {p.x, p.z}));
      }
    }
  }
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

TEST(World, IsTheSameOnOneThreadAndOnSeveral) {
  Scene scene;
  scene.terrain = {.size = 96, .spacing = 1};
  scene.horizon = {.distance = 400, .trees = 2000};
  World alone;
  tbb::task_arena(1).execute([&] { alone = build(scene); });
  const World shared = build(scene);
  EXPECT_NEAR(shared.distantTreeCount, 2000, 100);
  ASSERT_EQ(alone.instances.size(), shared.instances.size());
  for (size_t i = 0; i < alone.instances.size(); ++i) {
    const Instance& a = alone.instances[i];
    const Instance& b = shared.instances[i];
    ASSERT_TRUE(a.position == b.position && a.rotation == b.rotation && a.scale == b.scale && a.tint == b.tint &&
                a.model == b.model);
    const bool distant = i >= shared.treeCount && i < shared.treeCount + shared.distantTreeCount;
    ASSERT_FALSE(distant && inSquare(onMap(b), 96));
  }
  EXPECT_TRUE(alone.ground.weights[0].pixels == shared.ground.weights[0].pixels);
  for (size_t i = 0; i < alone.models.size(); ++i) {
    EXPECT_TRUE(alone.models[i].levels[0].parts[0].mesh.positions ==
                shared.models[i].levels[0].parts[0].mesh.positions);
  }
}

TEST(World, ANarrowHorizonHoldsOnlyTheTreesAskedFor) {
  Scene scene = bareScene();
  scene.horizon = {.distance = 10, .height = 0, .trees = 20};
  EXPECT_NEAR(build(scene).distantTreeCount, 20, 10);
}

TEST(World, RefusesMoreThanItsLimits) {
  Scene scene = bareScene();
  scene.terrain.size = 4096;
  EXPECT_TRUE(failsWith([&] { build(scene); }, {"terrain.spacing", "at least 2"}));
  scene.terrain.spacing = 64;
  scene.terrain.size = 16384;
  scene.stands = {{.density = 2000}};
  EXPECT_TRUE(failsWith([&] { build(scene); }, {"stands", "12000000", "density"}));
}

TEST(Cameras, AShotIsFoundByNameAndStandsOnTheGround) {
  Scene scene = bareScene();
  scene.shots = {{"vista", {.position = {1, 2, 3}}}};
  const Ground ground{.size = 10, .heights = {2, 2, 40}};
  EXPECT_EQ(cameraOf(findShot(scene, "vista"), ground).position, vec3(1, 42, 3));
  EXPECT_EQ(findShot(scene, "").position, scene.camera.position);
  EXPECT_TRUE(failsWith([&] { findShot(scene, "vistas"); }, {"vistas", "did you mean \"vista\""}));
}

TEST(Cameras, TheFlightMeetsItsKeysWithNoJumpInVelocity) {
  Scene scene = bareScene();
  scene.flight.keys = {{1, {.position = {0, 1, 0}}}, {2, {.position = {4, 2, 0}}}, {6, {.position = {4, 1, 9}}}};
  const Ground ground{.size = 10, .heights = {2, 2, 0}};
  const auto at = [&](float time) { return flightCamera(scene, ground, time).position; };
  EXPECT_EQ(flightDuration(scene), 6);
  EXPECT_EQ(at(-5), vec3(0, 1, 0));
  EXPECT_EQ(at(99), vec3(4, 1, 9));
  constexpr float kStep = 0.002F;
  for (const FlightKey& key : scene.flight.keys) {
    EXPECT_EQ(at(key.time), key.view.position);
    EXPECT_LT(glm::length(at(key.time + kStep) - 2.0F * at(key.time) + at(key.time - kStep)) / kStep, 0.05F);
  }
}

TEST(Portrait, FramesTheWholeTreeTightly) {
  for (const float aspect : {0.4F, 2.0F}) {
    const Scene scene = portraitScene(presetOptions("Trellis"), aspect);
    const World world = build(scene);
    ASSERT_EQ(world.treeCount, 1);
    const Camera camera = cameraOf(scene.camera, world.ground);
    float furthest = 0;
    for (const ModelPart& part : world.models[0].levels[0].parts) {
      for (const vec3& vertex : part.mesh.positions) {
        const vec3 p = world.instances[0].position + vertex - camera.position;
        furthest = std::max(furthest, std::max(std::abs(p.x) / aspect, std::abs(p.y)) / -p.z);
      }
    }
    EXPECT_NEAR(furthest / std::tan(toRadians(camera.fov / 2)), 0.9F, 0.02F);
    EXPECT_EQ(layerAt(world, {0, 0}), "grass");
  }
}

TEST(Stands, FallenTreesLieAlongTheSlopeAndOffThePaths) {
  Scene scene = bareScene();
  scene.terrain.features = {{.points = {{-99, -70}, {99, -70}}, .radius = 140, .height = 30}};
  scene.paths = {{.points = {{-64, 0}, {64, 0}}}};
  scene.stands = {{.area = {.points = {{0, 0}}, .radius = 45}, .fallen = 1}};
  const World world = build(scene);
  ASSERT_GT(world.treeCount, 50);
  for (const Instance& tree : std::span(world.instances).first(world.treeCount)) {
    const vec3 tip = tree.position + rotate(tree.rotation, {0, 13 * tree.scale, 0});
    EXPECT_NEAR(tip.y - heightAt(world.ground, {tip.x, tip.z}), 1.2F, 1.2F);
    EXPECT_GT(tip.z * tree.position.z, 0);
    EXPECT_EQ(breezeAt(windOf({}, 1), tree.position, tree.rotation, 14).force, 0);
  }
}

}  // namespace
}  // namespace sylva
