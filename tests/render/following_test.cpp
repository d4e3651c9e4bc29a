// The probes and the far shadows of a world that is too wide to hold at once.

#include <thread>

#include "render/studio_set.h"
#include "render/views.h"

namespace sylva::render {
namespace {

using test::level, test::meanOf;

/// A floor 2 km wide, with a row of leafy roofs along x.
class WideWorld : public test::StudioSet {
 protected:
  WideWorld() {
    world.ground.size = 2048;
    environment.probes = {.spacing = 2, .rays = 24, .bounces = 1};
    useEvenSky();
    environment.ssaoEnabled = false;
    add(level(2048), {.tint = vec3(0.3F)}).kind = ModelKind::Terrain;
    add(level(24, 6), {.surface = Surface::Leaf, .tint = {0.05F, 0.1F, 0.03F}}, {-1000, 0, 0});
    for (int i = -15; i <= 15; ++i) world.instances.push_back({.position = {63.0F * i, 0, 0}, .model = 1});
  }

  static Camera walker(float x) { return {{x, 3, 0}, {x + 10, 0, 0}, 70}; }
};

TEST_F(WideWorld, ProbesThatFollowedAWalkAreAsFreshOnes) {
  options.view = DebugView::Indirect;
  options.settings.useTaa = false;
  build();
  // The walk ends where the first probes did not reach.
  for (int step = 0; step <= 19; ++step) {
    do {
      renderer->draw(walker(10.0F * step), 0);
      std::this_thread::yield();
    } while (renderer->probesAreBehind());
  }
  renderer->draw(walker(190), 0);
  const Image<vec3> followed = renderer->frameRadiance();
  renderer->still(walker(190), 0, 1);
  const Image<vec3> fresh = renderer->frameRadiance();
  const auto lightOf = [](const Image<vec3>& picture, int row) { return meanOf(picture, {16, row}, {48, row + 3}).g; };
  for (int row = 22; row < 60; row += 3) EXPECT_NEAR(lightOf(followed, row) / lightOf(fresh, row), 1, 0.1F) << row;
  EXPECT_LT(lightOf(fresh, 56), 0.85F * 0.3F) << "the roof should shade the floor";
}

TEST_F(WideWorld, AFarShadowDrawnInStripsIsTheOneDrawnAtOnce) {
  world.panorama = {};
  options.view = DebugView::Cascades;
  environment.probes = {ProbeLayout::Box, vec3(0), vec3(4), 4, 16, 1};
  // One stride of the nearer far shadow.
  const float stride = 0.2F * 2.25F * tierOf(Quality::Low).shadowDistance;
  build().draw(walker(0), 0);
  const Image<float> before = renderer->shadowMap(kCascades);
  for (int frame = 0; frame < 15; ++frame) renderer->draw(walker(stride), 0);
  EXPECT_TRUE(renderer->shadowMap(kCascades).pixels == before.pixels) << "half a draft was shown";
  renderer->draw(walker(stride), 0);
  const Image<float> drafted = renderer->shadowMap(kCascades);
  EXPECT_FALSE(drafted.pixels == before.pixels);
  build().draw(walker(stride), 0);
  EXPECT_TRUE(renderer->shadowMap(kCascades).pixels == drafted.pixels);
}

TEST(FarShadows, KeepUpWithAFlightAndAreNeverDrawnWhole) {
  FramePlanner planner{{}, {}, directionOf(100, 21), vec3(-8000), vec3(8000)};
  for (int i = 0; i < 2000; ++i) {
    const vec3 eye = vec3(40, 2, 30) * (static_cast<float>(i) / 60);
    const FrameData& frame = planner.plan({eye, eye + vec3(1, 0, 0)}, 0);
    for (uint32_t view = 1 + kCascades; view < 1 + kCascades + kMovingFarShadows; ++view) {
      ASSERT_EQ(frame.views[view].drawn, i == 0);
      ASSERT_LT(distance(frame.views[view].origin, eye) * frame.views[view].focal.x, 0.3F) << i;
    }
  }
}

TEST_F(WideWorld, BeyondTheProbesTheFloorOfAThickWoodStaysDark) {
  options.view = DebugView::Indirect;
  environment.probes = {ProbeLayout::Box, vec3(0), vec3(4), 4, 16, 1};
  camera = {{0, 30, -400}, {0, 0, -400}, 20};
  const auto floorUnder = [&](float shade) {
    for (vec4& site : world.ground.sites.pixels) site.x = shade;
    build();
    return meanOf(stillRadiance(1)).g;
  };
  EXPECT_LT(floorUnder(0.99F) / floorUnder(0), 0.01F);
}

}  // namespace
}  // namespace sylva::render
