#include <cstring>
#include <glm/packing.hpp>

#include "reference/path_tracer.h"
#include "render/probes/canopy.h"
#include "render/probes/layout.h"
#include "render/probes/specks.h"
#include "render/studio_set.h"
#include "world/terrain.h"

namespace sylva::render {
namespace {

using namespace shading;
using test::level, test::meanOf, test::sheet;

TEST(ProbeGrid, PlacesAndHeightsRoundTripInBothLayouts) {
  for (const ProbeGrid grid : {ProbeGrid{{-3, 5}, {4, 2}, 2, 20, 40}, ProbeGrid{{-3, 5}, {4, 2}, 2, 8, 40, 16, -4}}) {
    EXPECT_EQ(gridPlace(grid, vec2(0)), vec2(-96, 160));
    EXPECT_EQ(gridUv(grid, {32, 192}), vec2(1, 0.5F));
    for (const float share : {0.0F, 0.025F, 0.4F, 1.0F}) {
      EXPECT_NEAR(probeLevel(grid, probeHeightAt(grid, share, 7), 7), share, 1e-4F);
      EXPECT_NEAR(canopyLevel(grid, canopyHeightAt(grid, share)), share, 1e-4F);
    }
    EXPECT_EQ(probeHeightAt(grid, 1, 7), grid.boxHeight > 0 ? 12 : 47);
  }
}

class Probes : public test::StudioSet {
 protected:
  struct Probe {
    vec3 mean;
    /// The moments along +Y of the radiance, and of the sky's share.
    vec4 upward;
    float sky;
    float validity;
  };

  Probes() {
    options.view = DebugView::Indirect;
    environment.probes = {.layout = ProbeLayout::Box, .position{0, 4, 0}, .size{8, 8, 8}, .spacing = 1, .rays = 64};
  }

  void bake() {
    build([this](auto, const auto& make) { return baked = make(); });
  }

  /// Reads the stored probes, which lie by slab, layer, row and column.
  Probe probeNearest(const vec3& point) const {
    const ProbeGrid grid = layOutProbes(world, environment.probes, environment.probes.spacing).grid;
    const ivec2 column(glm::floor(vec2(point.x, point.z) / grid.spacing));
    const int layer =
        static_cast<int>(probeLevel(grid, point.y, heightAt(world.ground, {point.x, point.z})) * grid.layers);
    const ivec2 at = column - grid.firstTile * kTileColumns;
    const ivec2 size = grid.tiles * kTileColumns;
    const auto slab = [&](int index) {
      ivec2 halves;
      std::memcpy(&halves, &baked.at(sizeof halves * (((index * grid.layers + layer) * size.y + at.y) * size.x + at.x)),
                  sizeof halves);
      return vec4(glm::unpackHalf2x16(halves.x), glm::unpackHalf2x16(halves.y));
    };
    return {slab(0), slab(2), slab(5).y, slab(5).w};
  }

  Image<vec3> truth(int samples) {
    return tracePicture(world, reference::TracedWorld(world), environment, {camera, options.size, samples}).indirect;
  }

  std::string baked;
};

TEST_F(Probes, OverAPlaneHalfTheSkyShowsAndInAClosedBoxNone) {
  addBox({1, 1, 1}, {4, 4, 4}, vec3(0.5F), false);
  bake();
  EXPECT_NEAR(probeNearest({-3.5F, 7.5F, -3.5F}).sky, 0.5F, 0.01F);
  EXPECT_EQ(probeNearest({2.5F, 2.5F, 2.5F}).sky, 0);
  EXPECT_EQ(probeNearest({2.5F, 2.5F, 2.5F}).validity, 1);
}

TEST_F(Probes, ASunlitWhiteFloorBouncesItsIrradianceOverPi) {
  const vec3 toSun = useLoneSun({40, 8});
  addProp(level(2000, 0.1F), vec3(1));
  bake();
  const Probe probe = probeNearest({0.5F, 2.5F, 0.5F});
  EXPECT_NEAR((probe.mean.g - 2 * probe.upward.g) / (toSun.y / kPi), 1, 0.03F);
}

TEST_F(Probes, OneInsideARockIsMarkedAndTakesItsNeighboursLight) {
  useEvenSky();
  addBox({0.1F, 3.1F, 0.1F}, {0.9F, 3.9F, 0.9F}, vec3(0.5F));
  bake();
  const Probe inside = probeNearest({0.5F, 3.5F, 0.5F});
  const Probe beside = probeNearest({1.5F, 3.5F, 0.5F});
  EXPECT_EQ(inside.validity, 0);
  EXPECT_EQ(beside.validity, 1);
  EXPECT_NEAR(inside.mean.g / beside.mean.g, 1, 0.1F);
}

TEST_F(Probes, LevelLeavesDimTheSkyAsBeerAndLambertSay) {
  // Level leaves stop the same share of a ray at any slant.
  useEvenSky();
  world.ground.size = 128;
  environment.probes = {.spacing = 2, .rays = 64};
  Model& leaves = add(level(2, 2), {Surface::Leaf});
  for (int i = 1; i < 24; ++i) leaves.levels[0].parts.push_back({level(2, 2 + 0.25F * i)});
  // They lie in a stack 6 m deep, thinned so that together they would cover the ground once.
  for (ModelPart& part : leaves.levels[0].parts) {
    for (vec3& corner : part.mesh.positions) corner *= vec3(0.102F, 1, 0.102F);
  }
  world.instances.clear();
  for (int i = 0; i < 128 * 128; ++i)
    world.instances.push_back({.position = vec3(i % 128 - 63.5F, 0, (i >> 7) - 63.5F)});
  float area = 0;
  for (const Speck& speck : specksOf(world, world.models[0])) area += speck.shown.y;
  EXPECT_NEAR(area, 0.95F, 0.06F);
  bake();
  EXPECT_NEAR(probeNearest({1, 1, 1}).upward.a / (0.25F * std::exp(-area)), 1, 0.05F);
}

TEST_F(Probes, AValleysSidesHideAsMuchSkyAsBruteForceFinds) {
  useEvenSky();
  environment.probes = {.layout = ProbeLayout::Box, .position{0, 2, 0}, .size{60, 4, 60}, .spacing = 2, .rays = 64};
  world.ground = {64, {65, 65}};
  for (int i = 0; i < 65 * 65; ++i) world.ground.heights.pixels[i] = 0.5F * std::abs(i % 65 - 32.0F);
  bake();
  const vec3 point(1, 3, 1);
  float open = 0;
  for (int i = 0; i < 2000; ++i) {
    const vec3 direction = spiralDirection(i, 2000, vec2(0.5F));
    bool clear = direction.y > 0;
    for (int step = 1; step < 500 && clear; ++step) {
      const vec3 at = point + direction * (0.1F * step);
      clear = at.y > heightAt(world.ground, {at.x, at.z});
    }
    open += clear / 2000.0F;
  }
  EXPECT_LT(open, 0.42F);
  EXPECT_NEAR(probeNearest(point).sky, open, 0.02F);
}

TEST_F(Probes, ARoofDarkensAndARedWallTintsAsInTheReference) {
  useEvenSky();
  environment.probes = {.layout = ProbeLayout::Box, .position{0, 2, 0}, .size{8, 4, 8}, .spacing = 0.5F, .rays = 64};
  addProp(level(200, 0.01F), vec3(0.6F));
  // A room from x = -4 to 0 that is open to the east, whose north wall is red.
  addBox({-4.2F, 3, -2.2F}, {0, 3.2F, 2.2F}, vec3(0.6F));
  addBox({-4.2F, 0, -2.2F}, {-4, 3, 2.2F}, vec3(0.6F));
  addBox({-4, 0, 2}, {0, 3, 2.2F}, vec3(0.6F));
  addBox({-4, 0, -2.2F}, {0, 3, -2}, {0.8F, 0.02F, 0.02F});
  camera = {{0, 2.9F, 0}, {0, 0, 0}, 105};
  build();
  const Image<vec3> drawn = stillRadiance();
  const Image<vec3> right = truth(64);
  const auto shade = [](const Image<vec3>& image) {
    return luminance(meanOf(image, {8, 24}, {20, 40})) / luminance(meanOf(image, {52, 24}, {64, 40}));
  };
  EXPECT_LT(shade(right), 0.5F);
  EXPECT_NEAR(shade(drawn) / shade(right), 1, 0.1F);
  const auto redness = [&](int row) {
    const vec3 floor = meanOf(drawn, {12, row}, {26, row + 3});
    return floor.r / floor.g;
  };
  EXPECT_GT(redness(17), 1.15F * redness(44));
}

class FollowingProbes : public Probes {
 protected:
  FollowingProbes() {
    environment.probes = {.spacing = 4, .rays = 16};
    addProp(level(60, 0.01F), vec3(0.6F));
    addProp(sheet({-9, 0, -6}, {18, 0, 0}, {0, 9, 0}), vec3(0.6F));
    add(level(6, 4), {.surface = Surface::Leaf, .tint = vec3(0.3F)});
  }
};

TEST_F(FollowingProbes, StoredOnesGiveTheSamePictureAndTheirInputsNameThem) {
  std::vector<std::string> keys;
  int bakes = 0;
  const ProbeStore store = [&](std::span<const std::string_view> inputs, const auto& make) {
    std::string& key = keys.emplace_back();
    for (const std::string_view input : inputs) key += input;
    if (keys.size() == 1 || key != keys[0]) baked = (++bakes, make());
    return baked;
  };
  build(store);
  const Image<vec3> fresh = stillRadiance();
  build(store);
  EXPECT_EQ(stillRadiance().pixels, fresh.pixels);
  EXPECT_EQ(bakes, 1);
  const std::string first = baked;
  bake();
  EXPECT_TRUE(baked == first);

  world.instances.back().position.x += 2;
  build(store);
  world.instances.back().position.x -= 2;
  environment.sunAzimuth += 1;
  build(store);
  EXPECT_EQ(bakes, 3);
}

TEST_F(FollowingProbes, TheyCatchUpWithAMovedSunAndAStillWaitsForThem) {
  const auto underSun = [&](float elevation, float azimuth) {
    environment.sunElevation = elevation;
    environment.sunAzimuth = azimuth;
    build();
    return stillRadiance();
  };
  const Image<vec3> noon = underSun(60, 180);
  const float dawn = meanOf(underSun(4, 20)).g / meanOf(noon).g;
  EXPECT_LT(dawn, 0.4F);

  environment.sunElevation = 60;
  environment.sunAzimuth = 180;
  renderer->setEnvironment(environment);
  renderer->draw(camera, 0);
  EXPECT_LT(meanOf(renderer->frameRadiance()).g / meanOf(noon).g, 0.95F);
  for (int frame = 0; frame < 20; ++frame) renderer->draw(camera, 0);
  EXPECT_NEAR(meanOf(renderer->frameRadiance()).g / meanOf(noon).g, 1, 0.03F);
  EXPECT_EQ(stillRadiance().pixels, noon.pixels);
}

using Occlusion = test::StudioSet;

TEST_F(Occlusion, OpenGroundIsWhollyOpenAndACornerHalf) {
  options = {ivec2(192), options.settings, DebugView::Ao};
  addProp(level(40), vec3(1));
  addProp(sheet({-9, 0, -3}, {18, 0, 0}, {0, 9, 0}), vec3(1));
  camera = {{0, 3, 0}, {0, 0, -3}, 60};
  build();
  const Image<vec3> open = stillRadiance(8);
  EXPECT_GT(meanOf(open, {64, 160}, {128, 192}).g, 0.99F);
  EXPECT_NEAR(meanOf(open, {64, 94}, {128, 98}).g, 0.58F, 0.12F);
}

}  // namespace
}  // namespace sylva::render
