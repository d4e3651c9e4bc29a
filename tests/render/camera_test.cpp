#include "core/colour.h"
#include "formats/cube.h"
#include "reference/develop.h"
#include "render/scaling_match.h"
#include "render/studio_set.h"
#include "render/taa/filter.h"
#include "render/views.h"
#include "support/cubes.h"
#include "support/errors.h"

namespace sylva {
namespace {

using test::meanOf, test::sheet;

int largestDifference(const Image<Rgba8>& a, const Image<Rgba8>& b) {
  int largest = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    for (int c = 0; c < 3; ++c) largest = std::max(largest, std::abs(a.pixels[i][c] - b.pixels[i][c]));
  }
  return largest;
}

TEST(Taau, TheJitterIsLongerAtSmallerScalesAndTheFilterIsBlackmanHarris) {
  EXPECT_EQ(render::jitterLength(1), 8);
  EXPECT_EQ(render::jitterLength(0.75F), 16);
  EXPECT_EQ(render::jitterLength(0.5F), 32);
  EXPECT_EQ(render::jitterLength(0.25F), 128);
  for (const float share : {0.0F, 0.2F, 0.5F, 0.9F, 1.0F}) {
    const float x = kPi * share;
    EXPECT_NEAR(shading::filterWeight(share * shading::kFilterRadius),
                0.35875F + 0.48829F * std::cos(x) + 0.14128F * std::cos(2 * x) + 0.01168F * std::cos(3 * x), 1e-4F);
  }
}

TEST(PictureSize, OneThatTheDeviceCannotHoldIsRefused) {
  gpu::Adapter small{.name = "Small", .memorySize = 1ULL << 30U};
  small.limits.maxImageDimension2D = small.limits.maxFramebufferWidth = small.limits.maxFramebufferHeight = 8000;
  checkPictureFits(small, {{1920, 1080}});
  EXPECT_TRUE(test::failsWith([&] { checkPictureFits(small, {{8192, 16}}); }, {"8192x16", "Small", "8000"}));
  EXPECT_TRUE(test::failsWith([&] { checkPictureFits(small, {{7680, 4320}}); }, {"7680x4320", "GiB", "1.0"}));
}

/// Black shapes against a white sky, through a clean lens, on linear film.
class Darkroom : public test::StudioSet {
 protected:
  Darkroom() {
    options.view = DebugView::Final;
    options.settings.sharpness = 16;
    environment.probes = {.spacing = 16, .rays = 16, .bounces = 1};
    environment.ambientLightEnergy = 0;
    response = {.autoExposure = false, .tonemapper = Tonemapper::Linear, .exposure = 1 / 1.5F, .glow = {false}};
    useEvenSky();
  }

  Image<Rgba8> still(int samples = 4) { return build().still(camera, 0, samples); }

  /// A sky of every hue, over three stops, with no sun.
  void useColourfulSky() {
    for (int i = 0; i < 64 * 32; ++i) {
      const vec2 at = vec2(ivec2(i % 64, i / 64)) * (kPi / 8);
      world.panorama.pixels[i] = glm::exp2(1.5F * glm::cos(vec3(at.x, at.y, at.x + at.y + 2)) - 1.7F);
    }
  }

  /// Covers all that is left of the picture's middle, `range` away.
  void addScreen(float range) {
    addProp(sheet({-2 * range, 2 - 2 * range, -range}, {2 * range, 0, 0}, {0, 4 * range, 0}), vec3(0));
  }

  /// The columns that are neither black nor white.
  int blurredColumns() {
    const Image<vec3> light = renderer->radiance();
    int columns = 0;
    for (int x = 0; x < 64; ++x) columns += std::abs(meanOf(light, {x, 0}, {x + 1, 64}).g - 0.5F) < 0.4F;
    return columns;
  }

  Response& response = environment.response;
};

TEST_F(Darkroom, EachTonemapperAndTheGradeMatchTheirFormulas) {
  useColourfulSky();
  camera.effects = {.vignetteIntensity = 0.5F};
  world.grade = readCube("LUT_1D_SIZE 3\nLUT_3D_SIZE 2\n0 0.1 0\n0.3 0.5 0.7\n1 1 0.9\n" +
                             test::cubeRows(2, [](vec3 colour) { return vec3(colour.g, colour.b, colour.r); }),
                         "");
  for (int mode = 0; mode < 5; ++mode) {
    response = {.tonemapper = static_cast<Tonemapper>(mode), .glow = {false}, .contrast = 1.2F, .saturation = 0.8F};
    const Image<Rgba8> picture = still(1);
    const Image<vec3> light = renderer->radiance();
    const float stops = reference::meter(light, response);
    EXPECT_NEAR(renderer->meteredStops(), stops, 0.01F);
    EXPECT_LE(largestDifference(picture, reference::develop(light, response, world.grade, camera, stops)), 2) << mode;
  }
}

TEST_F(Darkroom, AnIdentityTableChangesNoValueByMoreThanOneAndASwapSwaps) {
  useColourfulSky();
  options.settings.sharpness = 0.2F;
  Image<Rgba8> plain = still(1);
  for (const std::string& text :
       {test::identityCube(17), test::identityCube(33), std::string("LUT_1D_SIZE 2\n0 0 0\n1 1 1")}) {
    world.grade = readCube(text, "");
    EXPECT_LE(largestDifference(still(1), plain), 1);
  }
  world.grade = readCube(test::redBlueSwapCube(), "");
  for (Rgba8& pixel : plain.pixels) std::swap(pixel.r, pixel.b);
  EXPECT_LE(largestDifference(still(1), plain), 1);
}

TEST_F(Darkroom, DitheringKeepsAValueBetweenTwoSteps) {
  useEvenSky(0.2F);
  double sum = 0;
  for (const Rgba8& pixel : still(1).pixels) sum += pixel.g;
  EXPECT_NEAR(sum / (64 * 64), 123.555, 0.08);
}

TEST_F(Darkroom, AStillIsExposedFromItsFirstFrameAndALiveViewEasesThere) {
  response.autoExposure = true;
  useEvenSky(4);
  const int bright = still(1).at(32, 32).g;
  useEvenSky(100);
  EXPECT_NEAR(still(1).at(32, 32).g, bright, 1);

  useEvenSky(1);
  addScreen(1);
  response.mostStops = 0;
  const Camera intoTheDark{camera.position, camera.position + vec3(-1, 0, -1), 20};
  build().draw({camera.position, camera.position + vec3(0, 0, 1)}, 0);
  const float first = renderer->meteredStops();
  renderer->draw(intoTheDark, 0.5F);
  EXPECT_LT(first, -1);
  EXPECT_NEAR(renderer->meteredStops() / first, std::exp(-1.5F * 0.5F), 0.01F);
}

TEST_F(Darkroom, GlowMovesLightWithoutAddingAnyAndDirtCatchesIt) {
  addScreen(1);
  const auto lightAt = [](const Image<Rgba8>& picture, int x, int y) {
    return srgbToLinear(picture.at(x, y).g / 255.0F);
  };
  for (const GlowQuality quality : {GlowQuality::Standard, GlowQuality::High}) {
    response.glow = {.quality = quality, .intensity = 0.5F};
    const Image<Rgba8> picture = still();
    EXPECT_GT(lightAt(picture, 29, 32), 0.01F);
    EXPECT_GT(lightAt(picture, 29, 32), 2 * lightAt(picture, 22, 32));
    EXPECT_NEAR(lightAt(picture, 29, 32) + lightAt(picture, 34, 32), 1, 0.015F);
  }
  world.lensDirt = {1, 2, Rgba8(255)};
  world.lensDirt.at(0, 1) = {0, 0, 0, 255};
  const Image<Rgba8> dirty = still();
  EXPECT_NEAR(lightAt(dirty, 29, 4) / lightAt(dirty, 29, 60), 1.8F / 0.2F, 1.5F);
  response.glow.threshold = 2;
  EXPECT_EQ(still().at(29, 4).g, 0);
}

TEST_F(Darkroom, BlurIsADiscOfTheStatedRadiusAndTheFocusStaysSharp) {
  options.depthOfField = true;
  options.size.y = 270;
  camera.fov = 20;
  addScreen(10);
  // The radius is 8 pixels, and a tenth of a disc lies beyond 0.687 of it.
  const DepthOfField far{.farEnabled = true, .farDistance = 2, .amount = 0.5F};
  const DepthOfField near{.nearEnabled = true, .nearDistance = 20, .amount = 0.5F};
  build();
  for (const DepthOfField& focus : {far, near}) {
    camera.focus = focus;
    renderer->settle(camera, 0, 8);
    EXPECT_NEAR(blurredColumns(), 11, 2) << focus.nearEnabled;
  }
  // The sky behind it is blurred, and takes nothing of its black.
  camera.focus = {.farEnabled = true, .farDistance = 12, .nearEnabled = true, .amount = 0.5F};
  renderer->settle(camera, 0, 8);
  EXPECT_LE(blurredColumns(), 2);
}

TEST_F(Darkroom, GrainKeepsTheMeanAndFollowsTheTime) {
  useEvenSky(0.214F);
  camera.effects.grainIntensity = 0.1F;
  const Image<Rgba8> first = still(2);
  glm::dvec2 sums(0);
  for (const Rgba8& pixel : first.pixels) sums += glm::dvec2(pixel.g - 127.5, std::abs(pixel.g - 127.5)) / 4096.0;
  EXPECT_NEAR(sums.x, 0, 1);
  EXPECT_NEAR(sums.y, 10, 3);
  EXPECT_EQ(largestDifference(renderer->still(camera, 0, 2), first), 0);
  EXPECT_GT(largestDifference(renderer->still(camera, 1, 2), first), 20);
}

TEST_F(Darkroom, AberrationPartsRedFromBlueTowardsTheCorners) {
  addScreen(1);
  world.instances[0].position.x = 0.5F;
  // Half way to the side is 0.354 of the way to a corner.
  camera.effects.aberration = 17;
  const Image<Rgba8> picture = still();
  const auto edgeOf = [&](int channel) {
    int x = 0;
    while (picture.at(x, 32)[channel] < 188) ++x;
    return x;
  };
  EXPECT_EQ(edgeOf(1), 48);
  EXPECT_NEAR(edgeOf(0) - edgeOf(2), 6, 1);
}

/// Spokes, which are finer than a pixel at their hub.
class Spokes : public Darkroom {
 protected:
  Spokes() {
    for (int i = 0; i < 24; ++i) {
      const auto rim = [](float spoke) {
        return vec3(3 * std::cos(spoke * kPi / 12), 2 + 3 * std::sin(spoke * kPi / 12), -2);
      };
      addProp({{{0, 2, -2}, rim(i + 0.1F), rim(i + 0.6F)}, {3, {0, 0, 1}}, {3, vec2(0)}, {}, {}, {}, {}, {0, 1, 2}},
              vec3(0));
    }
    useEvenSky(0.4F);
    options.size = {96, 96};
  }

  std::vector<ScalingMatch> match(const std::vector<RenderSettings>& rivals) {
    const auto drifting = [](float time) { return Camera{{time, 2, 0}, {time, 2, -1}, 90}; };
    return matchScalings(*device, world, environment, options, rivals, drifting, 0, {});
  }

  static RenderSettings drawn(Scaling scaling, float scale, bool taa = true) {
    return {.quality = Quality::Low, .useTaa = taa, .scaling = scaling, .scale = scale};
  }
};

TEST_F(Spokes, TaauAtThreeQuartersIsNearlyNativeAndBeatsTheSpatialModes) {
  const auto found = match({drawn(Scaling::Taau, 1), drawn(Scaling::Taau, 0.75F), drawn(Scaling::Fsr, 0.75F),
                            drawn(Scaling::Bilinear, 0.75F)});
  for (const ScalingMatch& each : found) fmt::print("{:.2f} dB still, {:.2f} moving\n", each.still, each.moving);
  EXPECT_GT(found[1].still, found[0].still - 1.5);
  EXPECT_GT(found[1].still, found[2].still + 1);
  EXPECT_GT(found[1].moving, found[2].moving);
  EXPECT_GT(found[2].still, found[3].still + 1);
}

TEST_F(Darkroom, WithoutTaaFxaaSmoothsAStaircase) {
  options.settings.useTaa = false;
  addProp(sheet({-4, -1.02F, -2}, {8, 1, 0}, {0, 2.5F, 0}), vec3(0));
  const Image<Rgba8> picture = still();
  // The edge rises by an eighth of a pixel in each column, and unsmoothed would be up to half a pixel from that line.
  std::vector<float> heights;
  for (int x = 8; x < 56; ++x) {
    float white = x / 8.0F;
    for (int y = 0; y < 48; ++y) white += picture.at(x, y).g / 255.0F;
    heights.push_back(white);
  }
  EXPECT_LT(std::ranges::max(heights) - std::ranges::min(heights), 0.5F);
}

TEST_F(Darkroom, AMovingEdgeLeavesNoGhost) {
  options.settings.scale = 0.5F;
  addScreen(1);
  build();
  for (int frame = -8; frame <= 0; ++frame) renderer->draw({{0.1F * frame, 2, 0}, {0.1F * frame, 2, -1}, 90}, 0);
  const Image<vec3> light = renderer->radiance();
  EXPECT_LT(meanOf(light, {0, 0}, {29, 64}).g, 0.002F);
  EXPECT_GT(meanOf(light, {35, 0}, {64, 64}).g, 0.99F);
}

TEST_F(Darkroom, LocalExposureAndTheWhiteBalanceAreTheReferences) {
  useColourfulSky();
  for (int i = 0; i < 64 * 32; ++i) world.panorama.pixels[i] *= i % 64 < 32 ? 0.02F : 1;
  response = {.localShade = 0.5F, .localHighlights = 0.4F, .glow = {false}, .warmth = 0.5F};
  const Image<Rgba8> picture = still();
  const auto developed = [&] {
    return reference::develop(renderer->radiance(), response, {}, camera, renderer->meteredStops());
  };
  EXPECT_LE(largestDifference(picture, developed()), 2);
  response.localShade = 0;
  EXPECT_GT(largestDifference(picture, developed()), 15);
}

}  // namespace
}  // namespace sylva
