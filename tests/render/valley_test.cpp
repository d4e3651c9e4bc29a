// The frame on the valley: a thinned one, or with SYLVA_FULL_SIZE set, the whole of it at 2560 x 1440.

#include <tbb/global_control.h>

#include <cstdlib>

#include "assets/scene_loader.h"
#include "reference/comparison.h"
#include "reference/path_tracer.h"
#include "render/renderer.h"
#include "support/errors.h"
#include "support/plain_world.h"
#include "support/validated_device.h"
#include "world/shots.h"
#include "world/terrain.h"

namespace sylva {
namespace {

template <typename Pixel>
double equalShare(const Image<Pixel>& a, const Image<Pixel>& b) {
  size_t equal = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) equal += a.pixels[i] == b.pixels[i];
  return static_cast<double>(equal) / static_cast<double>(a.pixels.size());
}

bool isFullSize() { return std::getenv("SYLVA_FULL_SIZE") != nullptr; }

class DrawnValley : public test::ValidatedDevice {
 protected:
  DrawnValley() {
    const bool full = isFullSize();
    const std::vector<std::string> thinned{"scatter.tree_density=0.05",
                                           "scatter.cover_density=0.01",
                                           "scatter.max_variants=1",
                                           "scatter.skip_levels=3",
                                           "horizon.trees=100",
                                           "terrain.spacing=2",
                                           "props=[]"};
    Warnings warnings;
    scene = loadScene("valley", full ? std::span<const std::string>() : thinned, warnings);
    world = loadWorld(scene, full ? 1024 : 64, warnings);
    options.size = full ? ivec2(2560, 1440) : ivec2(200, 120);
    if (!full) options.settings.scale = 1;
    options.settings.quality = full ? Quality::High : Quality::Low;
  }

  /// A few frames of the flight, so that culling, shadows and TAA all have a history.
  Image<Rgba8> fly() {
    Renderer renderer(*device, world, scene.environment, options);
    for (const float time : {8.0F, 8.5F, 13.0F}) renderer.draw(flightCamera(scene, world.ground, time), time);
    counts = renderer.cullCounts();
    return renderer.picture();
  }

  Scene scene;
  World world;
  RenderOptions options;
  CullCounts counts;
};

TEST_F(DrawnValley, TheRasterizersNameTheSameTriangles) {
  options.view = DebugView::Depth;
  const std::array rasterizers{Rasterizer::Hardware, Rasterizer::Compute, Rasterizer::Split};
  std::array<std::vector<Image<uint32_t>>, 3> ids;
  for (size_t i = 0; i < 3; ++i) {
    options.settings.rasterizer = rasterizers[i];
    Renderer renderer(*device, world, scene.environment, options);
    for (const Shot& shot : scene.shots) {
      renderer.draw(cameraOf(shot.view, world.ground), 1.5F);
      ids[i].push_back(renderer.ids());
    }
  }
  for (size_t shot = 0; shot < scene.shots.size(); ++shot) {
    const double least = std::min({equalShare(ids[0][shot], ids[1][shot]), equalShare(ids[1][shot], ids[2][shot]),
                                   equalShare(ids[2][shot], ids[0][shot])});
    fmt::print("{}: the least alike pair agrees at {:.3f} % of pixels\n", scene.shots[shot].name, 100 * least);
    EXPECT_GE(least, 0.995);
    EXPECT_LT(equalShare(ids[0][shot], Image(options.size.x, options.size.y, kSkyId)), 0.7);
  }
}

TEST_F(DrawnValley, CullingChangesNoPixel) {
  for (const Rasterizer rasterizer : {Rasterizer::Hardware, Rasterizer::Compute}) {
    options.settings.rasterizer = rasterizer;
    options.settings.culling = true;
    const Image<Rgba8> culled = fly();
    const CullCounts few = counts;
    options.settings.culling = false;
    EXPECT_EQ(equalShare(fly(), culled), 1);
    EXPECT_LT(few.meshlets, counts.meshlets);
    EXPECT_GT(few.drawnLate, 0);
  }
}

TEST_F(DrawnValley, TheSameFramesGiveTheSameBytes) {
  options.settings.rasterizer = Rasterizer::Split;
  EXPECT_EQ(equalShare(fly(), fly()), 1);
}

TEST_F(DrawnValley, AStillOwesNothingToTheFramesBeforeIt) {
  Renderer renderer(*device, world, scene.environment, options);
  const Camera camera = cameraOf(scene.camera, world.ground);
  const Image<Rgba8> first = renderer.still(camera, 2, 2);
  renderer.draw(flightCamera(scene, world.ground, 20), 20);
  EXPECT_EQ(equalShare(renderer.still(camera, 2, 2), first), 1);
}

TEST_F(DrawnValley, ADeviceHeldToMoltenVksFeaturesDrawsTheSamePicture) {
  options.settings.rasterizer = Rasterizer::Hardware;
  const Image<Rgba8> usual = fly();
  reopenAsMoltenVk();
  options.settings.rasterizer = Rasterizer::Auto;
  EXPECT_EQ(equalShare(fly(), usual), 1);
  options.settings.rasterizer = Rasterizer::Compute;
  EXPECT_TRUE(test::failsWith([&] { fly(); }, {"render.rasterizer", "64-bit atomics", "hardware"}));
}

TEST_F(DrawnValley, AStillCameraInStillAirDoesNotShimmer) {
  scene.environment.windStrength = 0;
  Renderer renderer(*device, world, scene.environment, options);
  const Camera camera = cameraOf(scene.camera, world.ground);
  // The average has a second to settle, and is then watched: for 2 s at full size.
  const Image<Rgba8> settled = renderer.still(camera, 0, 60);
  for (int frame = 0; frame < (isFullSize() ? 120 : 4); ++frame) {
    renderer.draw(camera, frame / 60.0F);
    ASSERT_EQ(equalShare(renderer.picture(), settled), 1) << frame;
  }
  Environment later = scene.environment;
  later.sunAzimuth += 20;
  renderer.setEnvironment(later);
  renderer.draw(camera, 0);
  EXPECT_LT(equalShare(renderer.picture(), settled), 0.9);
}

TEST_F(DrawnValley, TheProbesAreTheSameOnOneThreadAsOnAll) {
  const auto baked = [&] {
    std::string bytes;
    const Renderer renderer(*device, world, scene.environment, options,
                            [&](auto /*inputs*/, const auto& bake) { return bytes = bake(); });
    return bytes;
  };
  const std::string onAll = baked();
  const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
  EXPECT_GT(onAll.size(), 100'000);
  EXPECT_TRUE(baked() == onAll);
}

/// These need every tree, which a CPU takes minutes over.
class WholeValley : public DrawnValley {
 protected:
  void SetUp() override {
    if (!isFullSize()) GTEST_SKIP() << "set SYLVA_FULL_SIZE to measure the whole valley";
    DrawnValley::SetUp();
    scene.environment.windStrength = 0;
    options.size = {256, 256};
  }

  static float brightness(Renderer& renderer, const Camera& camera) {
    renderer.still(camera, 0, 4);
    return shading::luminance(test::meanOf(renderer.radiance()));
  }

  struct Drawn {
    Image<vec3> radiance;
    Image<float> depths;
  };

  Drawn drawShot(std::string_view shot) {
    options.size = {640, 360};
    options.settings.scale = 1;
    Renderer renderer(*device, world, scene.environment, options);
    renderer.still(cameraOf(findShot(scene, shot), world.ground), 0, 32);
    return {renderer.radiance(), renderer.depths()};
  }

  void clearTheAir() { scene.environment.fogEnabled = scene.environment.volumetricFog.enabled = false; }

  /// The unit vector through a pixel of `drawShot`, over its length along the camera's axis.
  static vec3 rayThrough(const Camera& camera, vec2 pixel) {
    const vec2 place = (pixel - vec2(320, 180)) / 180.0F * std::tan(toRadians(camera.fov) / 2);
    return axesOf(normalize(camera.target - camera.position)) * vec3(place.x, -place.y, -1);
  }
};

TEST_F(WholeValley, ShadeIsDeeperUnderPinesAndTrunksFeetAreLitAsInTheReference) {
  options.view = DebugView::Indirect;
  Renderer renderer(*device, world, scene.environment, options);
  const auto groundAt = [&](float x, float z) {
    return brightness(renderer, cameraOf({{x, 2, z}, {x, 0, z + 0.01F}, 110}, world.ground));
  };
  // In the shade of the old oak, and in the stand above the path.
  const float shade = groundAt(0, -105) / groundAt(-62, 15);
  options.view = DebugView::Ao;
  Renderer occlusion(*device, world, scene.environment, options);
  const reference::TracedWorld traced(world);
  // The light, the reference's, and the occlusion: at the trunks' feet, and 2 m up.
  std::array<vec3, 2> trunks{};
  for (size_t i = 0; i < world.treeCount; i += 8) {
    if (!world.models[world.instances[i].model].name.starts_with("pine")) continue;
    for (size_t high = 0; high < 2; ++high) {
      const vec3 target = world.instances[i].position + vec3(0, high == 0 ? 0.3F : 2, 0);
      const Camera camera{target + vec3(0, 0.1F, 1), target, 5};
      const Image<vec3> truth = tracePicture(world, traced, scene.environment, {camera, ivec2(24), 8}).indirect;
      trunks[high] +=
          vec3(brightness(renderer, camera), shading::luminance(test::meanOf(truth)), brightness(occlusion, camera));
    }
  }
  const vec3 feet = trunks[0] / trunks[1];
  fmt::print("ground under pines: {:.2f} of the glade's\n", shade);
  fmt::print("trunks' feet against 2 m up: light {:.2f}, in the reference {:.2f}, occlusion {:.2f}\n", feet.x, feet.y,
             feet.z);
  EXPECT_LT(shade, 0.5F);
  EXPECT_NEAR(feet.x / feet.y, 1, 0.15F);
  EXPECT_LT(feet.z, 1);
}

TEST_F(WholeValley, ShaftsShowAgainstTheWoodWithTheSunOffThePicture) {
  const Camera camera = cameraOf(findShot(scene, "r1b"), world.ground);
  const vec3 toSun = directionOf(scene.environment.sunAzimuth, scene.environment.sunElevation);
  const vec3 forward = normalize(camera.target - camera.position);
  ASSERT_LT(dot(toSun, forward), dot(normalize(rayThrough(camera, {0, 0})), forward));
  const Drawn misty = drawShot("r1b");
  scene.environment.volumetricFog.density = scene.environment.volumetricFog.shadeDensity = 0;
  const Drawn clear = drawShot("r1b");

  // Down each column of blocks that the wood fills: how much the mist's light varies, against the wood's own.
  constexpr int kBlock = 10;
  std::vector<float> contrasts;
  for (ivec2 at(0); at.x < 640; at.x += kBlock) {
    std::vector<float> added;
    float wood = 0;
    for (at.y = 0; at.y < 360; at.y += kBlock) {
      const auto isWood = [&](int x, int y) { return std::abs(clear.depths.at(at.x + x, at.y + y) - 60) < 40; };
      int woodPixels = 0;
      for (int i = 0; i < kBlock * kBlock; ++i) woodPixels += isWood(i % kBlock, i / kBlock);
      if (woodPixels < kBlock * kBlock) continue;
      const float behind = shading::luminance(test::meanOf(clear.radiance, at, at + kBlock));
      added.push_back(shading::luminance(test::meanOf(misty.radiance, at, at + kBlock)) - behind);
      wood += behind;
    }
    if (added.size() >= 5)
      contrasts.push_back((std::ranges::max(added) - std::ranges::min(added)) * added.size() / wood);
  }
  ASSERT_GT(contrasts.size(), 10);
  std::ranges::sort(contrasts);
  fmt::print("shafts vary by {:.0f} % of the wood's light in the median column, and {:.0f} % at most\n",
             100 * contrasts[contrasts.size() / 2], 100 * contrasts.back());
  EXPECT_GT(contrasts[contrasts.size() / 2], 0.2F);
}

TEST_F(WholeValley, AtSunriseTheRidgesShadeTheFarSlopes) {
  clearTheAir();
  scene.environment.sunElevation = 10;
  scene.environment.ambientLightEnergy = 0;
  const vec3 toSun = directionOf(scene.environment.sunAzimuth, 10);
  const Camera camera = cameraOf(findShot(scene, "r4"), world.ground);
  const Drawn drawn = drawShot("r4");
  // The sunlight and the pixels of the far woods that the land hides from the sun, and of those that it leaves well
  // clear.
  std::array<vec2, 2> sums{};
  for (int i = 0; i < 640 * 360; ++i) {
    const float depth = drawn.depths.pixels[i];
    if (depth < 300 || std::isinf(depth)) continue;
    const vec3 point = camera.position + rayThrough(camera, vec2(ivec2(i % 640, i / 640)) + 0.5F) * depth;
    float clearance = kFarAway;
    for (int step = 5; step < 150; ++step) {
      const vec3 ahead = point + toSun * (20.0F * step);
      if (std::hypot(ahead.x, ahead.z) > world.ground.reach) break;
      clearance = std::min(clearance, ahead.y - landHeightAt(world.ground, {ahead.x, ahead.z}));
    }
    if (clearance < -10 || clearance > 35) sums[clearance > 0] += vec2(shading::luminance(drawn.radiance.pixels[i]), 1);
  }
  ASSERT_GT(std::min(sums[0].y, sums[1].y), 200);
  const float share = (sums[0].x / sums[0].y) / (sums[1].x / sums[1].y);
  fmt::print("{} far pixels behind a ridge have {:.2f} % of the sun of {} clear ones\n", sums[0].y, 100 * share,
             sums[1].y);
  EXPECT_LT(share, 0.05F);
}

TEST_F(WholeValley, MovingTheCascadesBordersChangesLittle) {
  clearTheAir();
  for (const char* shot : {"r1", "r4", "r5"}) {
    scene.environment.shadowMaxDistance = 140;
    const Drawn usual = drawShot(shot);
    // Each border moves to about half way to the one before.
    scene.environment.shadowMaxDistance = 85;
    Image<float> sky = usual.depths;
    for (float& pixel : sky.pixels) pixel = std::isinf(pixel);
    const reference::Comparison step = reference::compare(drawShot(shot).radiance, usual.radiance, sky);
    fmt::print(
        "{}: moving the borders changes the mean by {:+.1f} %, the median tile by {:.2f} stops and the 90th by "
        "{:.2f}\n",
        shot, 100 * step.meanError, step.median, step.ninetieth);
    EXPECT_LT(step.ninetieth, 0.3F);
  }
}

}  // namespace
}  // namespace sylva
