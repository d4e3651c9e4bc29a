// Habitats, props and the ground's layers.

#include <gtest/gtest.h>

#include "foliage/props/props.h"
#include "support/bare_scene.h"
#include "world/erosion.h"

namespace sylva {
namespace {

using test::bareScene, test::build, test::layerAt, test::onMap, test::placesOf;

PropStock stockOf(std::initializer_list<PropKind> kinds) {
  PropStock stock;
  for (const PropKind kind : kinds) stock.rules.push_back({makeProp(kind, 1)});
  return stock;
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

TEST(Cover, EveryStoneTakesTheRocksGrainAndNoPlantDoes) {
  Scene scene = bareScene();
  scene.scatter.maxVariants = 2;
  scene.cover = {{.plant = CoverKind::Fern}, {.plant = CoverKind::Stones}};
  World world = build(scene);
  world.textures.resize(1);
  world.ground.layers[shading::kRockLayer].texture = 0;
  dressStones(world);
  for (const Model& model : world.models) {
    if (model.kind != ModelKind::Cover) continue;
    const Material& material = world.materials[model.levels.back().parts[0].material];
    EXPECT_EQ(material.texture, model.name.starts_with("stones") ? 0 : kNoTexture) << model.name;
  }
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

}  // namespace
}  // namespace sylva
