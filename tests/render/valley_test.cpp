// The frame on the valley: a thinned one, or with SYLVA_FULL_SIZE set, the whole of it at 2560 x 1440.

#include <cstdlib>

#include "assets/scene_loader.h"
#include "render/renderer.h"
#include "support/errors.h"
#include "support/validated_device.h"
#include "world/cameras.h"

namespace sylva {
namespace {

template <typename Pixel>
double equalShare(const Image<Pixel>& a, const Image<Pixel>& b) {
  size_t equal = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) equal += a.pixels[i] == b.pixels[i];
  return static_cast<double>(equal) / static_cast<double>(a.pixels.size());
}

class DrawnValley : public test::ValidatedDevice {
 protected:
  DrawnValley() {
    const bool full = std::getenv("SYLVA_FULL_SIZE") != nullptr;
    const std::vector<std::string> thinned{"scatter.tree_density=0.05", "scatter.cover_density=0.01",
                                           "scatter.max_variants=1",    "scatter.skip_levels=3",
                                           "horizon.trees=100",         "terrain.spacing=2"};
    Warnings warnings;
    scene = loadScene("valley", full ? std::span<const std::string>() : thinned, warnings);
    world = loadWorld(scene, full ? 1024 : 64, warnings);
    options.size = full ? ivec2(2560, 1440) : ivec2(200, 120);
    options.settings.quality = full ? Quality::High : Quality::Low;
  }

  /// A few frames of the flight, so that culling, shadows and TAA all have a history.
  Image<Rgba8> fly() {
    Renderer renderer(*device, world, scene.environment, options);
    for (const float time : {8.0F, 8.5F, 9.0F}) renderer.draw(flightCamera(scene, world.ground, time), time);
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

TEST_F(DrawnValley, ADeviceWithNo64BitAtomicsDrawsTheSamePicture) {
  options.settings.rasterizer = Rasterizer::Hardware;
  const Image<Rgba8> usual = fly();
  reopenWithoutAtomics64();
  options.settings.rasterizer = Rasterizer::Auto;
  EXPECT_EQ(equalShare(fly(), usual), 1);
  options.settings.rasterizer = Rasterizer::Compute;
  EXPECT_TRUE(test::failsWith([&] { fly(); }, {"render.rasterizer", "64-bit atomics", "hardware"}));
}

}  // namespace
}  // namespace sylva
