#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "support/bare_scene.h"
#include "support/errors.h"
#include "tree/presets.h"
#include "world/build.h"
#include "world/portrait.h"
#include "world/shots.h"

namespace sylva {
namespace {

using test::bareScene, test::build, test::failsWith, test::layerAt, test::onMap;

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
  EXPECT_TRUE(failsWith([&] { build(scene); }, {"stands", "15000000", "density"}));
}

TEST(World, RefusesTooManyTreesOrPropsBeforeItAsksForModels) {
  Scene scene = bareScene();
  scene.terrain.spacing = 64;
  scene.terrain.size = 10000;
  const auto attempt = [&] { buildWorld(scene, []() -> WorldStock { throw Error("asked for the models"); }); };
  // The square has 10,000 hectares.
  for (const auto& [trees, props, outcome] : {std::tuple(1450.0F, 29.0F, "asked for the models"),
                                              {1550, 29, "stands are too dense"},
                                              {1450, 31, "props are too dense"}}) {
    scene.stands = {{.density = trees}};
    scene.props = {{.name = "stones", .density = props}};
    EXPECT_TRUE(failsWith(attempt, {outcome})) << trees << " and " << props;
  }
}

TEST(World, ADraftOfALargeTerrainDoesNotMistakeHummocksForLevelGround) {
  Scene scene = bareScene();
  scene.terrain.size = 1280;
  scene.terrain.spacing = 1.25F;
  // Were it level, it would have 490,000.
  scene.props = {{.name = "stones", .density = 3000}};
  scene.props[0].habitat.slope = {0, 6};
  const auto attempt = [&] { buildWorld(scene, []() -> WorldStock { throw Error("asked for the models"); }); };
  EXPECT_TRUE(failsWith(attempt, {"props are too dense"}));
  scene.terrain.unevenness = 0.8F;
  EXPECT_TRUE(failsWith(attempt, {"asked for the models"}));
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

}  // namespace
}  // namespace sylva
