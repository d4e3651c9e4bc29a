// Where stands, props and cover are put.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "foliage/props/props.h"
#include "support/bare_scene.h"
#include "world/scatter.h"

namespace sylva {
namespace {

using test::bareScene, test::build, test::onMap, test::placesOf;

PropStock stockOf(std::initializer_list<PropKind> kinds) {
  PropStock stock;
  for (const PropKind kind : kinds) stock.rules.push_back({makeProp(kind, 1)});
  return stock;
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

TEST(Habitat, BoundsSlopeHeightAndDistanceToPathsAndFollowsAMask) {
  Scene scene = bareScene();
  // The ground rises from x = 0 to 10 m at x = 20, and is steepest half way.
  scene.terrain.features = {{.points = {{60, -99}, {60, 99}}, .radius = 60, .height = 10, .plateau = 2.0F / 3}};
  scene.paths = {{.points = {{-64, 0}, {64, 0}}, .width = 2}};
  scene.masks["north"] = {2, 2};
  scene.masks["north"].pixels = {1, 1, -1, -1};
  const auto expectAll = [&](const Habitat& habitat, const auto& holds) {
    scene.stands = {{.density = 500, .mix = {{"ash"}}, .habitat = habitat}};
    const std::vector<vec2> places = placesOf(build(scene), "ash");
    EXPECT_GT(places.size(), 20);
    for (const vec2 place : places) ASSERT_TRUE(holds(place)) << place.x << " " << place.y;
  };
  expectAll({.slope = {25, 90}}, [](vec2 place) { return std::abs(place.x - 10) < 6.5F; });
  expectAll({.height = {5, 100}}, [](vec2 place) { return place.x > 10; });
  expectAll({.pathDistance = {10, 20}}, [](vec2 place) { return std::abs(std::abs(place.y) - 16) < 5.1F; });
  expectAll({.mask = "north"}, [](vec2 place) { return place.y < 0; });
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

TEST(Stands, KeepTheirSpacing) {
  Scene scene = bareScene();
  scene.stands = {{.density = 500, .spacing = 7}};
  const World world = build(scene);
  ASSERT_GT(world.trunks.size(), 100);
  for (size_t i = 0; i < world.treeCount; ++i) {
    for (size_t k = 0; k < i; ++k) ASSERT_GT(distance(onMap(world.instances[i]), onMap(world.instances[k])), 7);
  }
}

TEST(Rules, ChangingOneMovesNothingOfTheOthers) {
  Scene scene = bareScene();
  scene.stands = {{.density = 60}};
  scene.cover = {{.density = 0.1F}};
  scene.props = {{.name = "rocks", .density = 40}};
  const World before = build(scene, stockOf({PropKind::Boulder}));
  scene.cover.insert(scene.cover.begin(), {.plant = CoverKind::Fern});
  scene.props.insert(scene.props.begin(), {.name = "logs", .area = {{{-50, -50}}}, .density = 200});
  const World after = build(scene, stockOf({PropKind::Log, PropKind::Boulder}));
  ASSERT_GT(placesOf(after, "logs").size(), 3);
  for (const char* name : {"ash", "pine", "rocks", "grass"}) {
    const auto awayFromTheLogs = [&](const World& world) {
      std::vector<vec2> places = placesOf(world, name);
      std::erase_if(places, [](vec2 place) { return place.x < -20; });
      return places;
    };
    EXPECT_GT(awayFromTheLogs(before).size(), 10) << name;
    EXPECT_TRUE(awayFromTheLogs(before) == awayFromTheLogs(after)) << name;
  }
}

TEST(Props, LieOnRoughGroundAndOffPathsAndNoGrassGrowsThroughThem) {
  Scene scene = bareScene();
  scene.terrain = {.size = 96, .spacing = 0.5F, .relief = 8, .reliefSize = 50, .unevenness = 0.3F};
  scene.paths = {{.points = {{-64, 0}, {64, 0}}, .width = 2}};
  scene.props = {{.name = "rock", .density = 100, .scale = {2, 3}}, {.name = "log", .density = 60}};
  scene.cover = {{.density = 1}};
  const World world = build(scene, stockOf({PropKind::Boulder, PropKind::Log}));
  const std::vector<vec2> grass = placesOf(world, "grass");
  int props = 0;
  for (const Instance& prop : world.instances) {
    if (world.models[prop.model].kind != ModelKind::Prop) continue;
    ++props;
    vec2 heights(kFarAway, -kFarAway);
    for (const ModelPart& part : world.models[prop.model].levels[0].parts) {
      for (const vec3& vertex : part.mesh.positions) {
        const vec3 p = prop.position + rotate(prop.rotation, vertex) * prop.scale;
        const float above = p.y - heightAt(world.ground, {p.x, p.z});
        heights = {std::min(heights.x, above), std::max(heights.y, above)};
      }
    }
    EXPECT_LT(heights.x, -0.03F);
    EXPECT_GT(heights.y, 0.1F);
    EXPECT_GT(std::abs(prop.position.z), 1.3F);
    for (size_t i = 0; i < grass.size() && prop.scale >= 2; ++i) ASSERT_GT(distance(grass[i], onMap(prop)), 0.2F);
  }
  EXPECT_NEAR(props, 145, 35);
}

TEST(Props, ABridgeRunsFromOneEndToTheOther) {
  Scene scene = bareScene();
  scene.terrain.features = {{.points = {{3, 8}}, .radius = 4, .height = 1}};
  scene.bridges = {{{0, 0}, {3, 8}}};
  const World world = build(scene, {.bridges = {makeBridge(8.5F, 0.22F, 1)}});
  const Instance& bridge = world.instances[0];
  EXPECT_LT(distance(rotate(bridge.rotation, {1, 0, 0}), normalize(vec3(3, 1, 8))), 0.01F);
  EXPECT_LT(distance(bridge.position, {1.5F, 0.6F, 4}), 0.1F);
}

TEST(Cover, StonesAndTwigsTakeTheRocksGrainAndNoPlantDoes) {
  Scene scene = bareScene();
  scene.scatter.maxVariants = 2;
  scene.cover = {{.plant = CoverKind::Fern}, {.plant = CoverKind::Stones}, {.plant = CoverKind::Twigs}};
  World world = build(scene);
  world.textures.resize(1);
  world.ground.layers[shading::kRockLayer].texture = 0;
  dressClutter(world);
  for (const Model& model : world.models) {
    if (model.kind != ModelKind::Cover) continue;
    const Material& material = world.materials[model.levels.back().parts[0].material];
    EXPECT_EQ(material.texture, model.name.starts_with("fern") ? kNoTexture : 0) << model.name;
  }
}

}  // namespace
}  // namespace sylva
