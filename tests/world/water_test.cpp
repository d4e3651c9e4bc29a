#include <gtest/gtest.h>

#include <map>

#include "support/bare_scene.h"
#include "world/jet.h"

namespace sylva {
namespace {

using test::bareScene, test::build, test::layerAt, test::placesOf;

float depthAt(const World& world, vec2 place) {
  const shading::GroundSite site = siteAt(world.ground, place);
  return site.site.y - site.height;
}

/// A river from the top of a hill 10 m high, over a fall and through a pool, to a pond.
Scene wateredScene() {
  Scene scene = bareScene();
  scene.terrain.spacing = 0.5F;
  scene.terrain.features = {{.points = {{-60, -99}, {-60, 99}}, .radius = 70, .height = 10}};
  scene.water.ponds = {{.area = {{{40, 0}}, false, 12}, .depth = 2}};
  scene.water.rivers = {{.points = {{-55, 0}, {40, 0}}, .falls = {{{-30, 0}, 3}}, .pools = {{{0, 0}, 4, 1}}}};
  return scene;
}

RiverCourse courseOf(const Scene& scene) {
  return planCourse(scene.water.rivers[0], shapeGround(scene.terrain, Landform(scene)),
                    [](vec2) { return std::nullopt; });
}

TEST(River, NeverRisesWhicheverEndComesFirstAndCutsThroughAMound) {
  Scene scene = wateredScene();
  scene.terrain.features.push_back({.points = {{15, 0}}, .radius = 8, .height = 4});
  std::ranges::reverse(scene.water.rivers[0].points);
  const std::vector<RiverNode> nodes = courseOf(scene).nodes;
  EXPECT_EQ(nodes.front().place, vec2(-55, 0));
  for (size_t i = 1; i < nodes.size(); ++i) ASSERT_LE(nodes[i].level, nodes[i - 1].level + 1e-4F) << i;
  const World world = build(scene);
  for (const RiverNode& node : nodes) {
    if (std::abs(node.place.x + 30) > 1) {
      ASSERT_GT(depthAt(world, node.place), 0.03F) << node.place.x;
    }
  }
}

TEST(River, AFallDropsItsHeightAlongAParabolaIntoAPool) {
  const Scene scene = wateredScene();
  const RiverCourse course = courseOf(scene);
  ASSERT_EQ(course.lips.size(), 1);
  const Lip& lip = course.lips[0];
  EXPECT_NEAR(lip.middle.x, -30, 0.6F);
  EXPECT_GE(lip.drop, 2.99F);
  EXPECT_LT(lip.drop, 3.5F);
  EXPECT_NEAR(lip.middle.y - lip.placeAfter(0.5F).y, 9.81F / 8, 1e-4F);
  const World world = build(scene);
  const vec3 foot = lip.placeAfter(lip.flightSeconds());
  EXPECT_GT(depthAt(world, {foot.x, foot.z}), 0.3F);
  EXPECT_NEAR(siteAt(world.ground, {foot.x, foot.z}).site.y, foot.y, 0.05F);
  ASSERT_EQ(world.sprays.size(), 1);
  EXPECT_LT(distance(world.sprays[0].foot, foot), 0.01F);
}

TEST(Water, IsHeldByItsBanksAndItsSurfaceFacesUp) {
  const World world = build(wateredScene());
  const Mesh& mesh = world.models.back().levels[0].parts[0].mesh;
  ASSERT_EQ(world.models.back().kind, ModelKind::Water);
  std::map<std::pair<uint32_t, uint32_t>, int> edges;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto at = [&](size_t k) { return mesh.positions[mesh.indices[i + k]]; };
    ASSERT_GT(dot(cross(at(1) - at(0), at(2) - at(0)), mesh.normals[mesh.indices[i]]), 0);
    for (size_t k = 0; k < 3; ++k) ++edges[std::minmax(mesh.indices[i + k], mesh.indices[i + (k + 1) % 3])];
  }
  int shore = 0;
  for (const auto& [ends, triangles] : edges) {
    const vec3 middle = (mesh.positions[ends.first] + mesh.positions[ends.second]) / 2.0F;
    // The fall has a free edge, and in the pond large quads meet small ones.
    if (triangles > 1 || std::abs(middle.x + 30) < 2.5F || distance(vec2(middle.x, middle.z), vec2(40, 0)) < 14)
      continue;
    ++shore;
    ASSERT_LT(middle.y, heightAt(world.ground, {middle.x, middle.z}) + 0.03F) << middle.x << " " << middle.z;
  }
  EXPECT_GT(shore, 300);
}

TEST(Water, APondIsLevelAndDeepAndTheRiverMeetsIt) {
  const World world = build(wateredScene());
  EXPECT_NEAR(depthAt(world, {42, 3}), 2, 0.5F);
  for (const vec2 place : {vec2(40, 8), vec2(46, -3), vec2(29, 0)})
    EXPECT_NEAR(siteAt(world.ground, place).site.y, -0.1F, 1e-3F);
  EXPECT_LT(depthAt(world, {40, 17}), 0);
  EXPECT_EQ(layerAt(world, {40, 4}), "soil");
  EXPECT_EQ(layerAt(world, {0, 0}), "gravel");
}

TEST(Water, AFixedLevelFloodsOnlyWhatIsLower) {
  Scene scene = bareScene();
  scene.terrain.features = {{.points = {{0, 0}}, .radius = 20, .height = -4}};
  scene.water.ponds = {{.area = {}, .depth = 0, .fixedLevel = true, .level = -2}};
  const World world = build(scene);
  EXPECT_FLOAT_EQ(depthAt(world, {0, 0}), 2);
  EXPECT_NEAR(depthAt(world, {10, 0}), 0, 1e-4F);
  EXPECT_LT(depthAt(world, {30, 0}), 0);
}

TEST(Water, NothingGrowsInItAndReedsKeepToItsEdge) {
  Scene scene = wateredScene();
  scene.scatter.maxVariants = 1;
  scene.stands = {{.density = 900, .mix = {{"ash"}}, .habitat = {.waterDistance = {-50, 1e4F}}}};
  scene.cover = {{.density = 1, .light = {0, 1}, .habitat = {.waterDistance = {-50, 1e4F}}},
                 {.plant = CoverKind::Reeds, .density = 2, .light = {0, 1}, .habitat = {.waterDistance = {0, 2}}}};
  const World world = build(scene);
  for (const char* name : {"ash", "grass", "reeds"}) {
    ASSERT_GT(placesOf(world, name).size(), 100) << name;
    for (const vec2 place : placesOf(world, name)) {
      if (std::abs(place.x + 30) > 1.5F) {
        ASSERT_LT(depthAt(world, place), 0.03F) << name << " " << place.x << " " << place.y;
      }
    }
  }
  for (const vec2 place : placesOf(world, "reeds")) ASSERT_LT(std::abs(place.y), place.x > 20 ? 18 : 9);
}

TEST(Water, ReflectsAsFresnelSaysAndItsCausticsAddNoLight) {
  EXPECT_NEAR(shading::waterFresnel(1), 0.0204F, 1e-4F);
  EXPECT_NEAR(shading::waterFresnel(0.5F), 0.0597F, 1e-3F);
  EXPECT_FLOAT_EQ(shading::waterFresnel(0), 1);
  float sum = 0;
  float brightest = 0;
  for (int i = 0; i < 40000; ++i) {
    const float gain = shading::causticsAt(vec3(ivec3(i % 200, 0, i / 200)) * 0.037F, 0.3F, {1, 0}, {0, 1, 0}, 2);
    sum += gain;
    brightest = std::max(brightest, gain);
  }
  EXPECT_NEAR(sum / 40000, 1, 0.05F);
  EXPECT_GT(brightest, 2);
}

TEST(Water, WetsItsBanksToThirtyCentimetres) {
  const shading::GroundSite ground{.site = {0, 5, 0.3F, 1}};
  const shading::Maps dry{.albedo = vec3(0.2F), .roughness = 0.9F};
  EXPECT_EQ(wetted(dry, ground, {1, 5.4F, 2}).albedo, dry.albedo);
  EXPECT_NEAR(wetted(dry, ground, {1, 5.001F, 2}).albedo.g, 0.1F, 1e-3F);
  EXPECT_NEAR(wetted(dry, ground, {1, 5.001F, 2}).roughness, 0.3F, 1e-2F);
}

TEST(Jet, FallsFreelyOrIsCarriedOutOverARock) {
  const Lip lip{{0, 3, 0}, {1, 0}, 0.5F, 1, 3};
  World world;
  world.ground.heights = {513, 513};
  const auto nearestBelow = [&](float height) {
    Mesh mesh;
    addJet(mesh, lip, world);
    float nearest = kFarAway;
    for (const vec3& p : mesh.positions) nearest = p.y < height ? std::min(nearest, p.x) : nearest;
    return nearest;
  };
  // After 0.64 s, at about two thirds of the lip's speed along its edges.
  EXPECT_NEAR(nearestBelow(1), 0.45F, 0.08F);

  // A shelf 1.5 m high, that reaches 1.5 m out. Only its top matters.
  const Mesh shelf{.positions = {{-1, 1.5F, -4}, {-1, 1.5F, 4}, {1.5F, 1.5F, 4}, {1.5F, 1.5F, -4}},
                   .indices = {0, 1, 2, 0, 2, 3}};
  world.models = {{"shelf", ModelKind::Prop, {{{{shelf}}}}}};
  world.instances = {{}};
  EXPECT_GT(nearestBelow(1.4F), 1.5F);
  EXPECT_LT(nearestBelow(1.4F), 1.75F);
}

TEST(Water, AGlintHoldsFresnelsShareOfTheSunWhateverItsRoughness) {
  const vec3 toSun = normalize(vec3(1, 1, 0));
  for (const float roughness : {0.1F, 0.2F}) {
    constexpr int kDirections = 2'000'000;
    double sum = 0;
    for (int i = 0; i < kDirections; ++i) {
      const float height = (i + 0.5F) / kDirections;
      const double turn = 2.399963229728653 * i;
      const vec3 toViewer =
          vec3(std::cos(turn), 0, std::sin(turn)) * std::sqrt(1 - height * height) + vec3(0, height, 0);
      sum +=
          shading::glintOnWater({.roughness = roughness}, {0, 1, 0}, toViewer, toSun) * height * 2 * kPi / kDirections;
    }
    EXPECT_NEAR(sum / (toSun.y * shading::waterFresnel(toSun.y)), 1, 0.05) << roughness;
  }
}

TEST(Water, RipplesThatAreFinerThanAPixelKeepTheirSlopesAsVariance) {
  constexpr int kPlaces = 20000;
  const auto variance = [](float pixelWidth) {
    float sum = 0;
    for (int i = 0; i < kPlaces; ++i) {
      const vec4 ripples = shading::ripplesAt(fract(shading::kR2Step * static_cast<float>(i)) * 300.0F, 0, pixelWidth);
      sum += (ripples.x * ripples.x + ripples.w) / kPlaces;
    }
    return sum;
  };
  for (const float pixelWidth : {0.08F, 2.0F}) EXPECT_NEAR(variance(pixelWidth) / variance(0), 1, 0.06F);
}

}  // namespace
}  // namespace sylva
