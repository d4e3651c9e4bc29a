#include <algorithm>

#include "core/colour.h"
#include "core/shading/material.h"
#include "render/studio_set.h"
#include "world/sky.h"
#include "world/wind.h"

namespace sylva {
namespace {

using test::EachRasterizer, test::sheet, test::wrongPixels;

INSTANTIATE_TEST_SUITE_P(, EachRasterizer,
                         testing::Values(Rasterizer::Hardware, Rasterizer::Compute, Rasterizer::Split),
                         [](const auto& test) { return std::string(kRasterizerNames[static_cast<int>(test.param)]); });

TEST_P(EachRasterizer, EdgesThroughPixelCentresKeepTheTopAndTheLeft) {
  // From 8.5 to 56.5 across, and from 12.5 to 44.5 down, with every inner edge through centres too.
  for (const int cells : {1, 16}) {
    world.instances.clear();
    add(sheet({-23.5F / 8, 2 - 12.5F / 8, -4}, {6, 0, 0}, {0, 4, 0}, cells));
    const auto isRight = [](int x, int y, float depth) {
      return x >= 8 && x < 56 && y >= 12 && y < 44 ? std::abs(depth - 4) < 1e-4F : std::isinf(depth);
    };
    EXPECT_EQ(wrongPixels(drawOnce().depths(), isRight), 0) << cells;
  }
}

TEST_P(EachRasterizer, AFloorThatPassesBehindTheCameraHasNoHoles) {
  add(sheet({-500, 0, 503}, {1000, 0, 0}, {0, 0, -1000}, 50));
  const auto isRight = [](int, int y, float depth) {
    return y < 32 ? std::isinf(depth) : std::abs(depth * (y + 0.5F - 32) / 64 - 1) < 0.01F;
  };
  EXPECT_EQ(wrongPixels(drawOnce().depths(), isRight), 0);
}

TEST_P(EachRasterizer, TrianglesFarSmallerThanAPixelLeaveNoHoles) {
  add(sheet({-2.1F, -0.13F, -2}, {4.3F, 0.07F, 0}, {-0.05F, 4.3F, 0}, 230));
  EXPECT_EQ(wrongPixels(drawOnce().ids(), [](int, int, uint32_t id) { return id != kSkyId; }), 0);
}

TEST_P(EachRasterizer, SoftCutoutsBehindEachOtherDoNotAllOpenAtTheSamePixels) {
  const int gauze = addTexture(TextureKind::Sprig, [](int, int) { return Rgba8(0, 255, 0, 255); });
  for (auto& mip : world.textures[gauze].cutout) std::ranges::fill(mip, 128);
  const auto skyShare = [&] { return std::ranges::count(drawOnce().ids().pixels, kSkyId) / 4096.0; };
  const auto addLayer = [&](float depth) {
    add(sheet({-depth, 2 - depth, -depth}, {2 * depth, 0, 0}, {0, 2 * depth, 0}), {Surface::Leaf, gauze});
  };
  addLayer(4);
  EXPECT_NEAR(skyShare(), 0.5, 0.05);
  for (const float depth : {4.4F, 5.3F, 5.7F}) addLayer(depth);
  // Four independent layers would leave a sixteenth.
  EXPECT_LT(skyShare(), 0.1);
}

TEST_P(EachRasterizer, BarkShowsOneSideAndLeavesBoth) {
  add(sheet({0, 0, -2}, {-2, 0, 0}, {0, 4, 0}), {Surface::Bark});
  add(sheet({2, 0, -2}, {-2, 0, 0}, {0, 4, 0}), {Surface::Leaf});
  EXPECT_EQ(wrongPixels(drawOnce().ids(), [](int x, int, uint32_t id) { return (id == kSkyId) == (x < 32); }), 0);
}

TEST_P(EachRasterizer, ACardIsCutOutAndColouredTheRightWayUp) {
  addTexture(TextureKind::Bark, [](int, int) { return Rgba8(0, 0, 255, 255); });
  const int sprig = addTexture(TextureKind::Sprig, [](int x, int y) {
    return y < 32 ? Rgba8(255, 0, 0, x < 32 ? 255 : 0) : Rgba8(0, 255, 0, x < 32 ? 0 : 255);
  });
  add(sheet({-2, 0, -2}, {4, 0, 0}, {0, 4, 0}), {Surface::Leaf, sprig});
  const auto isRight = [](int x, int y, Rgba8 colour) {
    const bool nearABorder = std::abs(y - 32) < 4 || y < 4 || y >= 60;
    return nearABorder || colour == Rgba8(x < 32 && y < 32 ? 255 : 0, x >= 32 && y >= 32 ? 255 : 0, 0, 255);
  };
  EXPECT_EQ(wrongPixels(drawOnce().picture(), isRight), 0);
}

TEST_P(EachRasterizer, SunlightAndShadowFallWhereTheyShould) {
  environment.sunElevation = 45;
  environment.sunAzimuth = 90;
  environment.ambientLightEnergy = 0;
  environment.response = {.autoExposure = false, .tonemapper = Tonemapper::Linear, .exposure = 0.25F, .glow = {false}};
  options.view = DebugView::Final;
  camera = {{0, 4, 0}, {0, 0, 0}, 90};
  add(sheet({-8, 0, 8}, {16, 0, 0}, {0, 0, -16}, 4), {.tint = vec3(0.25F)});
  // Out of view, 5 m up and 5 m towards the sun from the floor's x = -3..-1 and z = -2..0.
  add(sheet({2, 5, 0}, {2, 0, 0}, {0, 0, -2}));
  const Image<Rgba8> picture = build().still(camera, 0, 4);

  const Sky sky = computeSky(environment);
  const auto isRight = [&](int x, int y, Rgba8 colour) {
    if (x >= 10 && x < 22 && y >= 18 && y < 30) return colour.g <= 1;
    if (x >= 5 && x < 27 && y >= 13 && y < 35) return true;
    const vec3 toViewer = glm::normalize(vec3(31.5F - x, 32, 31.5F - y));
    const vec3 light = sky.sunIrradiance * shading::scatter({vec3(0.25F), {0, 1, 0}, 0.85F, 0}, toViewer, sky.toSun);
    return std::abs(colour.g - toByte(linearToSrgb(light.g * 0.25F * shading::kDaylightExposure))) <= 2;
  };
  EXPECT_EQ(wrongPixels(picture, isRight), 0);
}

using Frame = test::StudioSet;

TEST_F(Frame, AFullTileQueueLosesNothing) {
  options.settings.rasterizer = Rasterizer::Compute;
  add(sheet({-3, -1, -2}, {6, 0, -1}, {0, 6, 0}, 3));
  const Image<uint32_t> roomy = drawOnce().ids();
  options.tileQueueSize = 2;
  EXPECT_EQ(drawOnce().ids().pixels, roomy.pixels);
  EXPECT_EQ(std::ranges::count(roomy.pixels, kSkyId), 0);
}

TEST_F(Frame, WhatComesOutFromBehindAWallIsDrawnInThatFrame) {
  add(sheet({-20, -20, -2}, {40, 0, 0}, {0, 30, 0}));
  add(sheet({-1, 6, -10}, {2, 0, 0}, {0, 2, 0}));
  drawOnce().draw(camera, 0);
  EXPECT_EQ(renderer->cullCounts().drawnLate, 0);
  renderer->draw({{0, 7, -3}, {0, 7, -4}, 90}, 0);
  EXPECT_EQ(renderer->cullCounts().drawnLate, 1);
  EXPECT_NEAR(renderer->depths().at(32, 32), 7, 1e-3);
}

/// A square whose fine level has several meshlets, and whose coarse level has one and an error of 1 m.
void addCoarseLevel(Model& model) {
  model.levels.push_back({{{sheet({-0.5F, 1.5F, 0}, {1, 0, 0}, {0, 1, 0}), model.levels[0].parts[0].material}}, 1});
}

TEST_F(Frame, ALevelTakesOverWhereItsErrorIsSmallEnough) {
  addCoarseLevel(add(sheet({-0.5F, 1.5F, 0}, {1, 0, 0}, {0, 1, 0}, 16)));
  const float range = 32 / tierOf(Quality::Low).errorPixels + std::sqrt(0.5F);
  build().draw({{0, 2, range - 0.05F}, {0, 2, 0}, 90}, 0);
  EXPECT_GE(renderer->cullCounts().meshlets, 8);
  renderer->cut();
  renderer->draw({{0, 2, range + 0.05F}, {0, 2, 0}, 90}, 0);
  EXPECT_EQ(renderer->cullCounts().meshlets, 1);
}

TEST_F(Frame, AFullBudgetDropsDetailAndNothingVanishes) {
  for (int i = -2; i <= 2; ++i) {
    addCoarseLevel(add(sheet({-0.5F, 1.5F, 0}, {1, 0, 0}, {0, 1, 0}, 16), {}, {1.5F * i, 0, -4}));
  }
  const Image<float> fine = drawOnce().depths();
  EXPECT_EQ(renderer->cullCounts().errorStep, 0);
  options.meshletBudget = 1;
  const auto isAsBefore = [&](int x, int y, float depth) { return std::isinf(depth) == std::isinf(fine.at(x, y)); };
  EXPECT_EQ(wrongPixels(drawOnce().depths(), isAsBefore), 0);
  EXPECT_EQ(renderer->cullCounts().meshlets, 5);
  EXPECT_GT(renderer->cullCounts().errorStep, 0);
}

TEST_F(Frame, MotionIsTheCamerasStepWithNoJitterInIt) {
  options.view = DebugView::Final;
  add(sheet({-20, -20, -4}, {40, 0, 0}, {0, 40, 0}));
  drawOnce().draw({{0.5F, 2.25F, 0}, {0.5F, 2.25F, -1}, 90}, 0);
  const auto isRight = [](int, int, vec2 motion) { return glm::distance(motion, vec2(4, -2)) < 0.01F; };
  EXPECT_EQ(wrongPixels(renderer->motions(), isRight), 0);
}

TEST_F(Frame, MotionIsTheTrueDisplacementWhileTheWindChanges) {
  const shading::TreePoint middle{{0, 9.9F, 0}, {0, 4, 0, 2.5F}, {0, 8, 0, 1.25F}, 0};
  Mesh card = sheet({-0.1F, 9.8F, 0}, {0.2F, 0, 0}, {0, 0.2F, 0});
  card.sway.assign(4, {1, 0, 0, 1});
  card.branchPivots.assign(4, middle.branch);
  card.twigPivots.assign(4, middle.twig);
  const vec3 foot(0, -8, -3);
  add(card, {}, foot);
  build();
  vec2 before(0);
  for (int frame = 0; frame < 4; ++frame) {
    const vec3 downwind = directionOf(60 + 50.0F * frame, 0);
    const shading::Wind wind{{downwind.x, downwind.z}, 0.5F + frame, 0.5F * frame};
    const vec3 point = foot - camera.position + swayTree(breezeAt(wind, foot, {0, 0, 0, 1}, 10), middle);
    const vec2 now = 32.0F + vec2(point.x, -point.y) * (32 / -point.z);
    environment.windStrength = wind.strength;
    environment.windDirection = 60 + 50.0F * frame;
    renderer->setEnvironment(environment);
    renderer->draw(camera, wind.time);
    const vec2 expected = std::exchange(before, now) - now;
    if (frame == 0) continue;
    EXPECT_GT(glm::length(expected), 0.5F);
    EXPECT_LT(glm::distance(renderer->motions().at(now.x, now.y), expected), 0.25F);
  }
}

TEST_F(Frame, TaaGivesAnEdgePixelItsShareOfCoverage) {
  environment.ambientLightEnergy = 0;
  environment.sunAzimuth = 180;
  options.view = DebugView::Final;
  add(sheet({-9, -9, -4.01F}, {18, 0, 0}, {0, 18, 0}), {.tint = vec3(0)});
  add(sheet({-9, -9, -4}, {9 + 0.3F / 8, 0, 0}, {0, 18, 0}));
  build();
  const Image<vec3> picture = stillRadiance(32);
  const auto share = [&](int x) {
    return (picture.at(x, 32).g - picture.at(34, 32).g) / (picture.at(30, 32).g - picture.at(34, 32).g);
  };
  EXPECT_NEAR(share(31) + share(32) + share(33), 1.3F, 0.04F);
  EXPECT_NEAR(share(32), 0.3F, 0.06F);
}

TEST_F(Frame, AnEmptyWorldIsAllSky) {
  options.view = DebugView::Final;
  const Image<Rgba8> picture = drawOnce().picture();
  EXPECT_EQ(std::ranges::count(renderer->ids().pixels, kSkyId), 64 * 64);
  EXPECT_GT(picture.at(32, 0).b, picture.at(32, 0).r + 20);
}

}  // namespace
}  // namespace sylva
