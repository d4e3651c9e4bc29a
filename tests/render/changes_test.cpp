// A renderer that has been changed must draw what a fresh one would.

#include "render/studio_set.h"

namespace sylva::test {
namespace {

class Changing : public StudioSet {
 protected:
  Changing() {
    options.view = DebugView::Final;
    add(sheet({-1, 0, -5}, {2, 0, 0}, {0, 3, 0}), {.tint = {0.6F, 0.1F, 0.1F}});
    addProp(level(30), vec3(0.3F));
  }

  std::vector<Rgba8> pictureBy(Renderer& painter) const { return painter.still(camera, 0, 2).pixels; }
};

TEST_F(Changing, ASecondPictureOfAWorldTakesEachChangeToItsEnvironment) {
  RenderOptions wider = options;
  wider.size = {96, 48};
  Renderer second(build(), world, wider);
  const std::vector<Rgba8> before = pictureBy(second);

  environment.sunElevation = 50;
  environment.fogEnabled = true;
  environment.fogDensity = 0.02F;
  environment.response.saturation = 0.3F;
  renderer->setEnvironment(environment);
  renderer.reset();
  const std::vector<Rgba8> after = pictureBy(second);
  options = wider;
  EXPECT_TRUE(after == pictureBy(build()));
  EXPECT_FALSE(after == before);
}

TEST_F(Changing, AHurriedPictureIsLitAsAnyOther) {
  environment.sunElevation = 40;
  environment.sunAzimuth = 180;
  build();
  const float usual = meanOf(stillRadiance(1), {0, 44}, {64, 64}).g;
  options.hurried = true;
  build();
  EXPECT_NEAR(meanOf(stillRadiance(1), {0, 44}, {64, 64}).g / usual, 1, 0.05F);
}

TEST_F(Changing, ASketchTakesTheFirstModelsPlaceWhereverItReaches) {
  options.view = DebugView::Albedo;
  options.sketchVertices = 4000;
  camera = {{40, 22, 0}, {40, 22, -1}, 90};
  const Mesh far = sheet({38, 20, -5}, {4, 0, 0}, {0, 4, 0}, 20);
  const Material blue{.tint = {0, 0, 1}};
  ASSERT_TRUE(build().sketch(world, {{"sketch", ModelKind::Tree, {{{{far, 1}}}}}, {{}, blue}}));
  EXPECT_FALSE(
      renderer->sketch(world, {{"large", ModelKind::Tree, {{{{sheet({}, {1, 0, 0}, {0, 1, 0}, 60)}}}}}, {blue}}));
  const std::vector<Rgba8> sketched = pictureBy(*renderer);
  EXPECT_EQ(sketched[32 * 64 + 32], Rgba8(0, 0, 255, 255));

  world.models[0].levels[0].parts[0].mesh = far;
  world.materials[0] = blue;
  EXPECT_TRUE(sketched == pictureBy(build()));
}

}  // namespace
}  // namespace sylva::test
