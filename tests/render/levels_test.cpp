#include <algorithm>

#include "foliage/impostor_views.h"
#include "render/level_match.h"
#include "render/studio_set.h"
#include "render/views.h"

namespace sylva {
namespace {

using test::EachRasterizer, test::sheet, test::wrongPixels;

class Levels : public test::StudioSet {
 protected:
  /// A wall that is red at full detail, and green from `kTakeOver` metres.
  Levels() {
    const Mesh wall = sheet({-2, 0, 0}, {4, 0, 0}, {0, 4, 0});
    world.materials.push_back({.tint = {0, 1, 0}});
    add(wall, {.tint = {1, 0, 0}}).levels.push_back({{{wall, 0}}, 0.25F});
  }

  static constexpr float kTakeOver = 0.25F * 32 / tierOf(Quality::Low).errorPixels + 2 * std::numbers::sqrt2_v<float>;

  static Camera from(float distance) { return {{0, 2, distance}, {0, 2, 0}, 90}; }

  /// Of the wall's middle, which must have no holes.
  static float greenShare(const Image<Rgba8>& picture) {
    int green = 0;
    for (int i = 0; i < 400; ++i) {
      const Rgba8 colour = picture.at(22 + i % 20, 22 + i / 20);
      EXPECT_EQ(colour.r + colour.g, 255);
      green += colour.g == 255;
    }
    return static_cast<float>(green) / 400;
  }
};

TEST_F(Levels, FadeInStepsTooSmallToPopAndFinishAtRest) {
  build();
  float share = 0;
  for (int frame = -40; frame < 10 + static_cast<int>(render::kFadeFrames); ++frame) {
    renderer->draw(from(kTakeOver + 0.01F * static_cast<float>(std::min(frame, 10))), 0);
    const float now = greenShare(renderer->picture());
    EXPECT_LE(std::abs(now - share), 0.12F) << frame;
    share = now;
    if (frame == 10) {
      EXPECT_NEAR(share, 1.0F / 3, 0.04F);
    }
  }
  renderer->draw(from(kTakeOver + 0.1F), 0);
  EXPECT_EQ(greenShare(renderer->picture()), 1);
}

TEST_F(Levels, AFilmsFrameFadesAsTheLiveViewWould) {
  const vec3 cameFrom = from(kTakeOver + 0.3F).position;
  EXPECT_NEAR(greenShare(build().still(from(kTakeOver - 0.1F), 0, 1, cameFrom)), 0.75F, 0.04F);
}

TEST_F(Levels, CanBeForced) {
  options.settings.forceLevel = 7;
  EXPECT_EQ(greenShare(build().still(from(3), 0, 1)), 1);
  renderer->forceLevel(0);
  EXPECT_EQ(greenShare(renderer->still(from(kTakeOver + 1), 0, 1)), 0);
}

TEST_F(Levels, AShadowStaysWholeThroughAFade) {
  options.view = DebugView::Final;
  environment.sunAzimuth = 180;
  build();
  const auto shadowTexels = [&](float distance, float cameFrom) {
    renderer->still(from(distance), 0, 1, from(cameFrom).position);
    return std::ranges::count_if(renderer->shadowMap(0).pixels, [](float depth) { return depth > 0; });
  };
  const auto whole = shadowTexels(3, 3);
  EXPECT_GT(whole, 1000);
  for (const float cameFrom : {3.5F, 4.5F, 6.0F, 12.0F}) EXPECT_EQ(shadowTexels(3, cameFrom), whole);
}

TEST_F(Levels, TheirMatchIsMeasuredTruly) {
  // A coarse level that is a fifth narrower, and half as bright.
  world.materials = {{Surface::Leaf, kNoTexture, vec3(0.25F)}, {Surface::Leaf, kNoTexture, vec3(0.5F)}};
  world.materials[0].translucency = world.materials[1].translucency = 0;
  world.models[0].levels[1] = {{{sheet({-1.6F, 0, 0}, {3.2F, 0, 0}, {0, 4, 0}), 0}}, 0.1F};
  environment.sunAzimuth = 180;
  const LevelMatch match = matchLevels(*device, world, environment, 128).at(0);
  EXPECT_NEAR(match.distance, 72, 0.1F);
  EXPECT_NEAR(match.coverage[0], -0.2F, 0.01F);
  EXPECT_NEAR(match.shadow, -0.2F, 1.0F / 15);  // The shadow is about 15 texels wide.
  EXPECT_NEAR(match.brightness[0], -0.48F, 0.03F);
  EXPECT_NEAR(match.colour[0], 0.48F, 0.03F);
}

/// A 2 m square about the origin for each view.
Mesh impostorQuads() {
  Mesh quads;
  for (uint32_t view = 0; view < shading::kImpostorViews; ++view) {
    const vec3 back = shading::impostorDirection(view);
    const vec3 right = glm::normalize(glm::cross(vec3(0, 1, 0), back));
    const vec2 cell(view % 8, 7 - view / 8);
    for (const vec2 corner : {vec2(0, 1), vec2(0, 0), vec2(1, 0), vec2(1, 1)}) {
      quads.positions.push_back(right * (2 * corner.x - 1) + glm::cross(back, right) * (2 * corner.y - 1));
      quads.normals.push_back(back);
      quads.uvs.push_back((cell + corner) / 8.0F);
    }
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) quads.indices.push_back(4 * view + corner);
  }
  return quads;
}

TEST_P(EachRasterizer, AnImpostorShowsItsNearestViewsAtTheirDepth) {
  // Each view is as red as its column and as green as its row, and stands 0.5 m before its quad.
  const int atlas =
      addTexture(TextureKind::Sprig, [](int x, int y) { return Rgba8(x / 8 * 33, y / 8 * 33, 0, 255); }, 255);
  add(impostorQuads(), {.surface = Surface::Impostor, .texture = atlas, .atlasCells = 8, .depthRange = 1});
  options.groveErrors = 100;
  build();
  const auto viewsSeen = [&](vec3 direction) {
    const Image<Rgba8> picture = renderer->still({4.0F * direction, vec3(0), 40}, 0, 1);
    std::array<float, 64> shares{};
    for (int i = 0; i < 400; ++i) {
      const Rgba8 colour = picture.at(22 + i % 20, 22 + i / 20);
      shares[(colour.r + 16) / 33 + (colour.g + 16) / 33 * 8] += 1.0F / 400;
    }
    return shares;
  };
  EXPECT_NEAR(viewsSeen(shading::impostorDirection(19))[19], 1, 1e-3F);
  EXPECT_NEAR(renderer->depths().at(32, 32), 3.5F, 0.01F);
  // Straight along +X + Z is half way between the two middle views of the grid's right-hand border.
  const std::array<float, 64> between = viewsSeen(glm::normalize(vec3(1, 0, 1)));
  EXPECT_NEAR(between[31], 0.5F, 0.05F);
  EXPECT_NEAR(between[39], 0.5F, 0.05F);
}

using Bark = test::StudioSet;

TEST_F(Bark, MossTakesTheFootAndWhatFacesUp) {
  const int grey = addTexture(TextureKind::Bark, [](int, int) { return Rgba8(120, 120, 120, 128); });
  add(sheet({-4, 0, -4}, {4, 0, 0}, {0, 6, 0}), {.texture = grey, .moss = 0.4F});
  add(sheet({0, 3, -3}, {4, 0, 0}, {0, 0.5F, -4}), {.texture = grey, .moss = 0.4F});
  camera.position.y = camera.target.y = 4;
  camera.fov = 100;
  const Image<Rgba8> picture = drawOnce().picture();
  const auto mossyShare = [&](ivec2 from, ivec2 to) {
    const auto isBare = [&](int x, int y, Rgba8 c) {
      return x < from.x || x >= to.x || y < from.y || y >= to.y || c.g < c.b + 20;
    };
    return static_cast<float>(wrongPixels(picture, isBare)) / static_cast<float>((to.x - from.x) * (to.y - from.y));
  };
  EXPECT_GT(mossyShare({6, 56}, {31, 58}), 0.5F);
  EXPECT_GT(mossyShare({33, 35}, {46, 40}), 0.6F);
  EXPECT_LT(mossyShare({6, 22}, {31, 40}), 0.05F);
}

}  // namespace
}  // namespace sylva
