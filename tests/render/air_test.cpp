#include "reference/path_tracer.h"
#include "render/studio_set.h"

namespace sylva {
namespace {

using test::meanOf, test::sheet;

/// Mist before a black wall. The sun is overhead, and so off the picture.
class Mist : public test::StudioSet {
 protected:
  Mist() {
    options.view = DebugView::Final;
    environment.probes = {.spacing = 16, .rays = 16, .bounces = 1};
    environment.sunElevation = 90;
    environment.ambientLightEnergy = 0;
    environment.volumetricFog.enabled = true;
    environment.volumetricFog.density = 0.02F;
    options.settings.quality = Quality::Medium;
  }

  void addWall(float range) {
    addProp(sheet(vec3(-1.2F * range, -1.2F * range, -range), {2.4F * range, 0, 0}, {0, 2.4F * range, 0}), vec3(0));
  }

  /// A slab that shades all west of x = 0.
  void addSlab() { addProp(sheet({-90, 30, 90}, {90, 0, 0}, {0, 0, -180}), vec3(0)); }

  void expectAsInTheReference(float within) {
    build();
    const vec3 drawn = meanOf(stillRadiance(16));
    const reference::Take take{camera, ivec2(32), 16};
    const vec3 right = meanOf(tracePicture(world, reference::TracedWorld(world), environment, take).radiance);
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(drawn[i] / right[i], 1, within);
  }
};

TEST_F(Mist, GlowsOnlyWhereTheSunReachesIt) {
  addWall(20);
  addSlab();
  expectAsInTheReference(0.04F);
  const Image<vec3> picture = renderer->radiance();
  EXPECT_LT(meanOf(picture, {0, 0}, {26, 64}).g, 0.01F * meanOf(picture, {38, 0}, {64, 64}).g);
}

TEST_F(Mist, LingersWhereCrownsHideTheGround) {
  addWall(10);
  environment.volumetricFog.density = 0;
  environment.volumetricFog.shadeDensity = 0.03F;
  build();
  EXPECT_LT(meanOf(stillRadiance()).g, 1e-3F);
  for (vec4& site : world.ground.sites.pixels) site.x = 1;
  expectAsInTheReference(0.04F);
  EXPECT_GT(meanOf(renderer->radiance()).g, 0.01F);
}

TEST_F(Mist, HandsOverToTheHazeWithNothingCountedTwice) {
  environment.fogEnabled = true;
  environment.fogDensity = 0.002F;
  camera.fov = 20;
  // Within the mist, within the far cells, and beyond them.
  for (const float range : {40.0F, 300.0F, 900.0F}) {
    world.instances.clear();
    addWall(range);
    expectAsInTheReference(0.04F);
  }
}

TEST_F(Mist, SettlesAndThenHoldsStillAsTheCameraMoves) {
  addWall(20);
  addSlab();
  build();
  const Image<vec3> settled = stillRadiance(64);
  const float glow = meanOf(settled, {38, 0}, {64, 64}).g;
  renderer->cut();
  float worst = 0;
  for (int frame = 0; frame < 24; ++frame) {
    const vec3 step(0, 0.001F * frame, 0);
    renderer->draw({camera.position + step, camera.target + step, 90}, 0);
    const Image<vec3> picture = renderer->radiance();
    for (int i = 0; i < 64 * 64 && frame >= 16; ++i) {
      if (i % 64 >= 38) worst = std::max(worst, std::abs(picture.pixels[i].g - settled.pixels[i].g) / glow);
    }
  }
  fmt::print("in motion, the worst pixel is {:.1f} % from the settled mist\n", 100 * worst);
  EXPECT_LT(worst, 0.03F);
}

TEST_F(Mist, DriftsWithTheWind) {
  // The wind carries it 1.5 m east in a second, so a camera that goes with it sees no change.
  environment.windStrength = 1;
  environment.windDirection = 90;
  environment.volumetricFog.noiseStrength = 1;
  addWall(8);
  build();
  const auto seenFrom = [&](float x, float time) {
    renderer->still({{x, 2, 0}, {x, 2, -1}, 20}, time, 8);
    return meanOf(renderer->radiance()).g;
  };
  const float first = seenFrom(0, 0);
  EXPECT_NEAR(seenFrom(6, 4) / first, 1, 0.01F);
  EXPECT_GT(std::abs(seenFrom(0, 4) / first - 1), 0.05F);
}

}  // namespace
}  // namespace sylva
