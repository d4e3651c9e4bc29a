#include "render/studio_set.h"
#include "render/views.h"

namespace sylva::render {
namespace {

using test::level, test::meanOf, test::sheet;

class Planner : public testing::Test {
 protected:
  FramePlanner planner{{}, {}, directionOf(100, 21), vec3(-3000), vec3(3000)};

  static int drawnCascades(const FrameData& frame) {
    return std::count_if(frame.views + 1, frame.views + 1 + kCascades, [](const View& view) { return view.drawn; });
  }

  static vec2 texelOf(const View& view, const glm::dvec3& point) {
    return (glm::dvec2(glm::dmat4(view.toClip) * glm::dvec4(point - glm::dvec3(view.origin), 1)) + 1.0) * 1024.0;
  }
};

TEST_F(Planner, TwoCascadesAFrameAndAllAfterACut) {
  std::array<int, kCascades> draws{};
  for (int i = 0; i <= 8; ++i) {
    const FrameData& frame = planner.plan({{0.1F * i, 2, 0}}, 0);
    EXPECT_EQ(drawnCascades(frame), i == 0 ? 4 : 2);
    for (size_t c = 0; c < kCascades && i > 0; ++c) draws[c] += frame.views[1 + c].drawn;
  }
  EXPECT_EQ(draws, (std::array{8, 4, 2, 2}));
  planner.cut({});
  EXPECT_EQ(drawnCascades(planner.plan({}, 0)), 4);
}

TEST_F(Planner, TheLowerTiersHaveThreeCascadesThatEndSooner) {
  planner = {{.settings = {.quality = Quality::Medium}}, {}, directionOf(100, 21), vec3(-3000), vec3(3000)};
  const FrameData& frame = planner.plan({}, 0);
  EXPECT_EQ(drawnCascades(frame), 3);
  EXPECT_NEAR(frame.views[3].metresPerPixel * 1024, 2 * 0.85F * 90, 0.01F);
}

TEST_F(Planner, AStaleCascadeStillHoldsItsSliceAtTenMetresASecond) {
  for (int i = 0; i < 8; ++i) {
    const vec3 eye(0, 2, -i / 6.0F);
    const FrameData& frame = planner.plan({eye, eye + vec3(0, 0, -1)}, 0);
    for (size_t c = 0; c < kCascades; ++c) {
      for (const ivec2 corner : {ivec2(0), ivec2(1920, 0), ivec2(0, 1080), ivec2(1920, 1080), ivec2(960, 540)}) {
        const vec3 end = eye + normalize(frame.pixelToRay * vec3(corner, 1)) * (140 * cascadeEnd(c, kCascades));
        const vec2 texel = texelOf(frame.views[1 + c], end);
        EXPECT_EQ(texel, clamp(texel, 0.0F, 2048.0F)) << c;
      }
    }
  }
}

TEST_F(Planner, TexelsStayPutThroughAWalkAndAZoomTwoKilometresOut) {
  const glm::dvec3 stone(2000.3, 1, -2001.7);
  vec2 first(0);
  for (int i = 0; i < 50; ++i) {
    const vec3 eye(2000 + 0.0137F * i, 2, -2000 - 0.021F * i);
    const vec2 texel = texelOf(planner.plan({eye, stone, 20.0F + i}, 0).views[1], stone);
    if (i == 0) first = texel;
    EXPECT_LT(length(texel - first - round(texel - first)), 1e-3F);
  }
}

TEST_F(Planner, TheFarShadowsWaitUntilTheSunHasTurnedATenthOfADegree) {
  const auto isDrawnAt = [&](float elevation) {
    planner.setSun(directionOf(100, elevation));
    return planner.plan({}, 0).views[kViews - 1].drawn != 0;
  };
  EXPECT_TRUE(isDrawnAt(21));
  EXPECT_FALSE(isDrawnAt(21.06F));
  EXPECT_TRUE(isDrawnAt(21.12F));
}

/// A white floor in sunlight alone, seen from above.
class Shadows : public test::StudioSet {
 protected:
  Shadows() {
    options.view = DebugView::Final;
    options.settings.quality = Quality::High;
    environment.probes = {.spacing = 16, .rays = 16, .bounces = 1};
    environment.ambientLightEnergy = 0;
    environment.sunElevation = 90;
    addProp(level(4000), vec3(1));
  }

  /// A roof over all that is west of x = 0.
  void addRoof(float height) { addProp(sheet({-300, height, 300}, {300, 0, 0}, {0, 0, -600}), vec3(0)); }

  /// The share of the sun in a column.
  static float sunIn(const Image<vec3>& picture, int x) {
    return meanOf(picture, {x, 0}, {x + 1, 64}).g / (kNoonIrradiance / kPi);
  }

  /// The metres over which the sun goes from a tenth to nine tenths, under a roof.
  float penumbraUnder(float height) {
    world.instances.resize(1);
    addRoof(height);
    camera = {{0, 0.2F, 0}, {0, 0, 0}, 90};
    build();
    const Image<vec3> picture = stillRadiance(16);
    int columns = 0;
    for (int x = 0; x < 64; ++x) columns += std::abs(sunIn(picture, x) - 0.5F) < 0.4F;
    return columns * 0.4F / 64;
  }
};

TEST_F(Shadows, APenumbraWidensWithTheCastersDistance) {
  // A tenth of a disc lies beyond 0.687 of its radius.
  const float truth = 2 * 0.687F * 15 * std::tan(toRadians(0.265F));
  const float high = penumbraUnder(15);
  const float low = penumbraUnder(0.3F);
  fmt::print("penumbra 15 m below: {:.3f} m (truly {:.3f}); 0.3 m below: {:.3f} m\n", high, truth, low);
  EXPECT_NEAR(high / truth, 1, 0.2F);
  EXPECT_LT(low, high / 4);
}

TEST_F(Shadows, ANearShadowStaysSharpBesideAFarCastersPenumbra) {
  // The roof's penumbra ends at x = 0.14, and a slat low down shades from x = 0.1 to 0.16.
  addRoof(30);
  addProp(sheet({0.1F, 0.3F, 1}, {0.06F, 0, 0}, {0, 0, -2}), vec3(0));
  environment.contactShadowLength = 0;
  camera = {{0, 0.2F, 0}, {0, 0, 0}, 90};
  build();
  const Image<vec3> picture = stillRadiance(16);
  EXPECT_LT(sunIn(picture, 52), 0.02F);
  EXPECT_GT(sunIn(picture, 62), 0.9F);
}

TEST_F(Shadows, AnEdgeKeepsItsPlaceThroughEveryCascadeAsTheCameraMoves) {
  addRoof(30);
  build();
  for (int frame = 0; frame < 5; ++frame) {
    const vec3 eye(0, 20, 200 - frame / 6.0F);
    renderer->draw({eye, eye + vec3(0, -1, -1), 100}, 0);
    const Image<vec3> picture = renderer->frameRadiance();
    const auto isRight = [](int x, int y, vec3 light) {
      return y < 10 || std::abs(x - 31.5F) < 2 || (x < 32 ? light.g == 0 : light.g > 0.9F * kNoonIrradiance / kPi);
    };
    EXPECT_EQ(test::wrongPixels(picture, isRight), 0) << frame;
  }
}

TEST_F(Shadows, StaggeredCascadesHoldWhatFreshOnesWould) {
  addRoof(3);
  drawOnce();
  camera = {{5, 2, 9}, {9, 0, 2}};
  for (int frame = 0; frame < 4; ++frame) renderer->draw(camera, 0);
  std::vector<Image<float>> staggered(4);
  for (int view = 0; view < 4; ++view) staggered[view] = renderer->shadowMap(view);
  drawOnce();
  for (int view = 0; view < 4; ++view) EXPECT_TRUE(renderer->shadowMap(view).pixels == staggered[view].pixels) << view;
}

TEST_F(Shadows, ARidgeShadesThePlainFarBeyondTheCascades) {
  // The sun is 10 degrees up in the east, and the shadow of a ridge 200 m high ends at x = 0.
  environment.sunElevation = 10;
  environment.sunAzimuth = 90;
  addProp(sheet({200 / std::tan(toRadians(10)), 0, 900}, {0, 0, -1800}, {0, 200, 0}), vec3(0));
  camera = {{0, 700, 0}, {0, 0, 0}, 90};
  build();
  const Image<vec3> picture = stillRadiance();
  EXPECT_GT(sunIn(picture, 24), 0.05F);
  EXPECT_EQ(sunIn(picture, 38), 0);
}

TEST_F(Shadows, APebbleTooSmallForTheMapsHasAContactShadow) {
  environment.sunElevation = 20;
  environment.sunAzimuth = 90;
  environment.shadowMaxDistance = 2000;
  addBox({0, 0, -0.2F}, {0.1F, 0.05F, 0.2F}, vec3(1));
  camera = {{0, 0.4F, 0}, {0, 0, 0}, 90};
  const auto besideIt = [&](float length) {
    environment.contactShadowLength = length;
    build();
    const Image<vec3> picture = stillRadiance(8);
    return meanOf(picture, {27, 24}, {30, 40}).g / meanOf(picture, {4, 24}, {8, 40}).g;
  };
  EXPECT_GT(besideIt(0), 0.9F);
  EXPECT_LT(besideIt(0.4F), 0.3F);
}

TEST_F(Shadows, AnEdgeIsTheSameThroughAZoomAndTwoKilometresOut) {
  environment.sunElevation = 50;
  environment.sunAzimuth = 37;
  addBox({-0.5F, 1, -0.5F}, {0.5F, 1.1F, 0.5F}, vec3(1));
  const auto mapFrom = [&](const vec3& eye, float fov) {
    renderer->draw({eye, eye + vec3(0, -1, -1), fov}, 0);
    return renderer->shadowMap(0);
  };
  build();
  EXPECT_TRUE(mapFrom({0, 2, 2}, 20).pixels == mapFrom({0, 2, 2}, 100).pixels);

  world.instances.erase(world.instances.begin());
  for (Instance& instance : world.instances) instance.position = {2000, 0, -2000};
  build();
  std::vector<ptrdiff_t> texels;
  for (int step = 0; step < 6; ++step) {
    const Image<float> map = mapFrom({2000 + 0.0131F * step, 2, -1998 + 0.0217F * step}, 55);
    texels.push_back(std::ranges::count_if(map.pixels, [](float depth) { return depth > 0; }));
  }
  EXPECT_GT(texels[0], 5000);
  EXPECT_LE(std::ranges::max(texels) - std::ranges::min(texels), 1);
}

}  // namespace
}  // namespace sylva::render
