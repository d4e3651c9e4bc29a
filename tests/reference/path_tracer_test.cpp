#include "reference/path_tracer.h"

#include <algorithm>

#include "core/shading/material.h"
#include "reference/comparison.h"
#include "support/errors.h"
#include "support/plain_world.h"

namespace sylva::reference {
namespace {

using test::level, test::meanOf, test::sheet;

class Reference : public testing::Test, protected test::PlainWorld {
 protected:
  TracedPicture trace(int samples, int side = 16) {
    return tracePicture(world, TracedWorld(world), environment, {camera, ivec2(side), samples});
  }

  void lookDown(float height, float fov) { camera = {{0, height, 0}, {0, -1, 0}, fov}; }
};

TEST_F(Reference, WhiteThingsVanishInAWhiteFurnace) {
  useEvenSky();
  addProp(level(20), vec3(1));
  addBox({-1, 0, -4}, {0.5F, 3, -2}, vec3(1));
  addProp(level(6, 3.5F, false), vec3(1));
  // It reflects 0.6 and lets the rest through.
  add(sheet({0.6F, 0, -1.5F}, {2, 0, 0}, {0, 3, 0}), {.surface = Surface::Leaf, .tint = vec3(0.6F), .translucency = 2});
  const TracedPicture picture = trace(256);
  EXPECT_NEAR(meanOf(picture.radiance).g, 1, 0.015F);
  EXPECT_NEAR(meanOf(picture.radiance, {4, 6}, {8, 10}).g, 1, 0.04F);
  EXPECT_EQ(picture.sky.at(5, 8), 0);
}

TEST_F(Reference, ASunlitFloorSendsBackItsIrradianceOverPi) {
  const vec3 toSun = useLoneSun({40, 8});
  addProp(level(20), vec3(1));
  lookDown(2, 10);
  const TracedPicture picture = trace(4);
  EXPECT_NEAR(meanOf(picture.radiance).g / (toSun.y / kPi), 1, 0.02F);
  EXPECT_EQ(meanOf(picture.indirect), vec3(0));
}

TEST_F(Reference, LightBouncesBetweenTwoPlanesAsAGeometricSeries) {
  // A leaf over a floor passes t, and then the two reflect r and f in turn: the floor has t / (1 - r f).
  useEvenSky();
  addProp(level(2000), vec3(0.8F));
  add(level(2000, 1), {.surface = Surface::Leaf, .tint = vec3(0.5F), .translucency = 0.4F});
  lookDown(0.5F, 60);
  const auto withCoat = [](float body, float coat) { return body + coat * (1 - body); };
  const float floor = withCoat(0.8F, 0.025F);
  const float expected = floor * 0.25F * 0.955F / (1 - withCoat(0.5F, 0.045F) * floor);
  EXPECT_NEAR(meanOf(trace(128).radiance).g / expected, 1, 0.03F);
}

TEST_F(Reference, AnInstancedCardShadowsOnlyWhereItIsNotCutOut) {
  environment.sunElevation = 90;
  environment.ambientLightEnergy = 0;
  addProp(level(20), vec3(1));
  const int half = addTexture(TextureKind::Sprig, [](int, int y) { return Rgba8(0, 0, 0, y < 32 ? 255 : 0); });
  add(level(1), {Surface::Leaf, half}, {0, 3, 0});
  // Scaled to 2 m, and turned so that the top of its picture goes from north to west.
  world.instances.back().scale = 2;
  world.instances.back().rotation = {0, std::sqrt(0.5F), 0, std::sqrt(0.5F)};
  lookDown(2, 90);
  const Image<vec3> picture = trace(4).radiance;
  EXPECT_EQ(meanOf(picture, {5, 5}, {7, 11}), vec3(0));
  EXPECT_GT(meanOf(picture, {9, 5}, {11, 11}).g, 3);
  EXPECT_GT(meanOf(picture, {0, 5}, {3, 11}).g, 3);
}

TEST_F(Reference, APenumbraIsAsWideAsTheSun) {
  environment = {.sunElevation = 90, .sunAngularDistance = 4, .ambientLightEnergy = 0, .fogEnabled = false};
  environment.volumetricFog.enabled = false;
  addProp(level(20), vec3(1));
  addProp(sheet({-9, 10, 9}, {9, 0, 0}, {0, 0, -18}), vec3(0));
  const float radius = 10 * std::tan(toRadians(2));
  lookDown(2 * radius, 90);
  const Image<vec3> picture = trace(256).radiance;
  const auto share = [&](int x) {
    return meanOf(picture, {x, 0}, {x + 1, 16}).g / meanOf(picture, {13, 0}, {16, 16}).g;
  };
  EXPECT_EQ(share(3), 0);
  // The disc's segment beyond 3/8 of its radius.
  EXPECT_NEAR(share(6), 0.268F, 0.03F);
  EXPECT_NEAR(share(12), 1, 0.02F);
}

TEST_F(Reference, HazeDimsAsBeerAndLambertSay) {
  const vec3 toSun = useLoneSun({0, 8});
  addProp(sheet({-50, -50, -100}, {100, 0, 0}, {0, 100, 0}), vec3(1));
  camera = {{0, 0, 0}, {0, 0, -1}, 1};
  environment.ambientLightEnergy = 0;
  const vec3 clear = meanOf(trace(1).radiance);
  environment.fogEnabled = true;
  environment.fogDensity = 0.01F;
  const vec3 through = glm::exp(-shading::kHazeColour);
  const vec3 expected = glm::mix(shading::hazeLight(-toSun.z, vec3(1), vec3(0)), clear, through);
  EXPECT_LT(glm::distance(meanOf(trace(16).radiance) / expected, vec3(1)), 0.02F);
}

TEST_F(Reference, TwoRunsGiveTheSameBytesAndReportTheirProgress) {
  addBox({-1, 0, -4}, {1, 3, -2}, vec3(0.5F));
  std::vector<float> shares;
  const Take take{camera, ivec2(16), 2, 0, [&](float share) { shares.push_back(share); }};
  EXPECT_EQ(tracePicture(world, TracedWorld(world), environment, take).radiance.pixels, trace(2).radiance.pixels);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

TEST(Comparison, CountsStopsByTileAndLeavesTheSkyOut) {
  const Image<vec3> truth(32, 18, vec3(1));
  Image<vec3> picture(32, 18, vec3(0.5F));
  Image<float> sky(32, 18);
  // The top row of tiles is sky, and the next is two stops too bright.
  std::fill_n(sky.pixels.begin(), 64, 0.1F);
  std::fill_n(picture.pixels.begin(), 128, vec3(4));
  const Comparison found = compare(picture, truth, sky);
  EXPECT_NEAR(found.meanError, (4 + 7 * 0.5F) / 8 - 1, 1e-5F);
  EXPECT_NEAR(found.median, 1, 1e-5F);
  EXPECT_NEAR(found.ninetieth, 2, 1e-5F);
  EXPECT_TRUE(test::failsWith([&] { compare(picture, truth, {32, 18, 1.0F}); }, {"only sky"}));
}

}  // namespace
}  // namespace sylva::reference
