#include "reference/path_tracer.h"
#include "render/studio_set.h"
#include "support/bare_scene.h"

namespace sylva {
namespace {

using test::level, test::meanOf, test::sheet;

/// Level water at y = 0 over a grey bed 0.5 m down, under an even sky.
class Pool : public test::EachRasterizer {
 protected:
  Pool() {
    options.view = DebugView::Final;
    options.settings.quality = Quality::High;
    environment.shadowMaxDistance = 20;
    environment.probes = {.spacing = 8, .rays = 32, .bounces = 1};
    world.ground.heights = {2, 2, -0.5F};
    world.water = {{1, 0.5F, 0}, vec3(0), 0};
    useEvenSky();
    addProp(level(32, -0.5F), vec3(0.3F));
  }

  void addWater(vec2 flow = vec2(0)) {
    Mesh mesh = level(32);
    mesh.uvs.assign(mesh.positions.size(), flow);
    mesh.colours.assign(mesh.positions.size(), {0, 0, 1});
    add(std::move(mesh), {.surface = Surface::Water}).kind = ModelKind::Water;
  }

  vec3 tracedMean() {
    const reference::Take take{camera, ivec2(24), 64};
    return meanOf(tracePicture(world, reference::TracedWorld(world), environment, take).radiance);
  }
};

INSTANTIATE_TEST_SUITE_P(, Pool, testing::Values(Rasterizer::Hardware, Rasterizer::Compute));

TEST_P(Pool, ItsBedIsDimmedAsBeerAndLambertSayAndItsDepthIsTheSurfaces) {
  camera = {{0, 2, 0}, {0, 0, 0}, 10};
  build();
  const vec3 dry = meanOf(stillRadiance());
  addWater();
  build();
  const vec3 expected = dry * glm::exp(-world.water.absorption * (2.3F * 0.5F)) * 0.9796F + 0.0204F;
  EXPECT_LT(distance(meanOf(stillRadiance()), expected), 0.005F);
  EXPECT_LT(distance(tracedMean(), expected), 0.02F);
  EXPECT_NEAR(renderer->depths().at(32, 32), 2, 1e-3F);
}

TEST_P(Pool, ItMirrorsAWallThatIsOnThePictureAndTheSkyAboveIt) {
  world.water.absorption = vec3(100);
  addWater();
  addProp(sheet({-20, -1, -10}, {40, 0, 0}, {0, 3, 0}), {0.9F, 0, 0});
  // The wall's top is mirrored at a slope of 3 in 10, in row 51, and its foot in row 38.
  camera = {{0, 1, 0}, {0, 1, -1}, 53.13F};
  build();
  const Image<vec3> picture = stillRadiance(8);
  const vec3 wall = meanOf(picture, {24, 42}, {40, 49});
  const vec3 sky = meanOf(picture, {24, 55}, {40, 56});
  EXPECT_GT(wall.r, 8 * wall.g);
  EXPECT_GT(wall.r, 0.08F);
  EXPECT_NEAR(sky.g, shading::waterFresnel(std::sin(std::atan(23.5F / 64))), 0.01F);
}

TEST_P(Pool, AWoodThatIsOffThePictureIsMirroredDark) {
  world.water.absorption = vec3(100);
  addWater();
  camera = {{0, 1, 0}, {0, 0, -2}, 10};
  build();
  const float open = meanOf(stillRadiance(8)).g;
  for (int i = 0; i < 16; ++i) {
    add(sheet({-9, 0.5F, -7 - 0.4F * i}, {18, 0, 0}, {0, 7, 0}, 4), {.surface = Surface::Leaf, .tint = vec3(0.05F)});
  }
  build();
  EXPECT_LT(meanOf(stillRadiance(8)).g, 0.25F * open);
}

TEST_P(Pool, TheSunDrawsMovingCausticsOnItsBedAndAllElseHoldsStill) {
  useLoneSun({20, 8});
  addWater({0.3F, 0});
  addBox({-3, -1, -3}, {-0.2F, 0.1F, 3}, vec3(0.5F));
  camera = {{0, 1, 0}, {0, 0, 0}, 60};
  build();
  const Image<vec3> first = stillRadiance(61);
  renderer->draw(camera, 0.5F);
  const Image<vec3> later = renderer->radiance();
  std::vector<float> bed;
  for (int i = 0; i < 64 * 64; ++i) {
    if (i % 64 >= 48) bed.push_back(first.pixels[i].b);
  }
  EXPECT_GT(std::ranges::max(bed), 2.5F * std::ranges::min(bed));
  const auto isSame = [&](int x, int y, vec3 light) { return light == first.at(x, y); };
  EXPECT_GT(test::wrongPixels(later, isSame), 1800);
  EXPECT_EQ(meanOf(later, {0, 0}, {14, 64}), meanOf(first, {0, 0}, {14, 64}));
}

using Land = test::StudioSet;

TEST_F(Land, AFallIsWhiteAndItsSprayVeilsTheRockAsInTheReference) {
  Scene scene = test::bareScene();
  scene.terrain = {.size = 32, .spacing = 0.5F, .relief = 0, .unevenness = 0, .erosion = 0};
  scene.species.clear();
  scene.water.rivers = {{.points = {{-14, 0}, {14, 0}}, .falls = {{{0, 0}, 3}}}};
  world = test::build(scene);
  useEvenSky();
  options.view = DebugView::Final;
  environment.probes = {.spacing = 1, .rays = 32};
  const vec3 foot = world.sprays.at(0).foot;
  camera = {foot + vec3(4, 1, 0), foot + vec3(0, 1, 0), 50};
  build();
  const Image<vec3> drawn = stillRadiance(8);
  const Image<vec3> truth =
      tracePicture(world, reference::TracedWorld(world), environment, {camera, ivec2(64), 16}).radiance;
  const float rock = meanOf(drawn, {0, 8}, {6, 30}).g;
  EXPECT_GT(meanOf(drawn, {26, 20}, {38, 40}).g, 2.5F * rock);
  EXPECT_NEAR(meanOf(drawn).g / meanOf(truth).g, 1, 0.2F);
  world.sprays.clear();
  build();
  EXPECT_LT(meanOf(stillRadiance(8), {0, 44}, {64, 52}).g, 0.95F * meanOf(drawn, {0, 44}, {64, 52}).g);
}

TEST_F(Land, TheGpuSowsThePlantsThatTheCpuDoes) {
  Scene scene = test::bareScene();
  scene.species.clear();
  scene.terrain.relief = 3;
  scene.cover = {{.plant = CoverKind::Fern, .density = 0.3F, .driftSize = 4, .driftShare = 0.6F}};
  world = test::build(scene);
  options.size = {160, 160};
  camera = {{20, heightAt(world.ground, {20, 20}) + 3, 20}, {26, heightAt(world.ground, {26, 26}), 26}};
  const Image<float> sown = drawOnce().depths();
  const std::vector<Instance> plants = sowGroundCover(world.ground, world.cover[0], vec2(0), vec2(45));
  world.cover.clear();
  const Image<float> bare = drawOnce().depths();
  world.instances.insert(world.instances.end(), plants.begin(), plants.end());
  const auto isAlike = [&](int x, int y, float depth) { return depth > 20 || std::abs(depth - sown.at(x, y)) < 0.02F; };
  EXPECT_GT(test::wrongPixels(bare, isAlike), 1300);
  EXPECT_LT(test::wrongPixels(drawOnce().depths(), isAlike), 150);
}

TEST_F(Land, GroundPastTheCoversReachHasItsColour) {
  Scene scene = test::bareScene();
  scene.species.clear();
  scene.scatter.maxVariants = 4;
  scene.terrain.size = 64;
  scene.cover = {{.density = 1.8F}};
  world = test::build(scene);
  options.view = DebugView::Final;
  environment.probes = {.spacing = 2, .rays = 32};
  const reference::TracedWorld traced(world);
  world.cover[0].plan.reach = kLeastReachOfPlants;
  build();
  // With the sun, across it and against it.
  for (const float bearing : {100.0F, 190.0F, 280.0F}) {
    camera = {directionOf(bearing, 12) * 25.0F, vec3(0), 6};
    const vec3 stoodIn = meanOf(stillRadiance());
    const vec3 real = meanOf(tracePicture(world, traced, environment, {camera, ivec2(24), 16}).radiance);
    fmt::print("the ground has {:.2f} of the cover's brightness\n",
               shading::luminance(stoodIn) / shading::luminance(real));
    EXPECT_LT(distance(stoodIn, real), 0.2F * length(real)) << bearing;
  }
}

}  // namespace
}  // namespace sylva
