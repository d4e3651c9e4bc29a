// Real leaves, and the whole chain of levels from them to groves, on production trees.

#include <cstdlib>

#include "assets/scene_loader.h"
#include "core/colour.h"
#include "core/noise.h"
#include "reference/path_tracer.h"
#include "render/level_match.h"
#include "render/renderer.h"
#include "render/views.h"
#include "support/plain_world.h"
#include "support/validated_device.h"
#include "tree/presets.h"
#include "world/portrait.h"
#include "world/scatter.h"

namespace sylva {
namespace {

bool isFullSize() { return std::getenv("SYLVA_FULL_SIZE") != nullptr; }

/// Trees with no ground under them.
class LeafyTrees : public test::ValidatedDevice {
 protected:
  void grow(const std::string& preset) {
    TreeOptions tree = presetOptions(preset);
    tree.production = true;
    const Scene scene = portraitScene(tree, 1, preset);
    Warnings warnings;
    world = loadWorld(scene, isFullSize() ? 1024 : 256, warnings, {}, Leaves::Real);
    environment = scene.environment;
    environment.fogEnabled = false;
    world.instances.resize(1);
    for (const ModelPart& part : world.models[world.instances[0].model].levels[0].parts) {
      for (const vec3& p : part.mesh.positions) height = std::max(height, p.y);
    }
  }

  /// A square of trees, `side` to a side, whose first stands on the origin.
  void plant(int side, float spacing, float disorder) {
    const Instance tree = world.instances[0];
    for (int i = 1; i < side * side; ++i) {
      const ivec2 cell = (ivec2(i % side, i / side) + side / 2) % side - side / 2;
      const auto random = [&](int salt) { return static_cast<float>(hash(3 * i + salt) >> 8U) / (1U << 24U); };
      const vec2 place = (vec2(cell) + disorder * (vec2(random(0), random(1)) - 0.5F)) * spacing;
      world.instances.push_back(tree);
      world.instances.back().position = {place.x, 0, place.y};
      world.instances.back().rotation = standing({0, 1, 0}, 2 * kPi * random(2));
    }
  }

  static float coveredShare(const Image<uint32_t>& ids) {
    return 1 - static_cast<float>(std::ranges::count(ids.pixels, kSkyId)) / static_cast<float>(ids.pixels.size());
  }

  World world;
  Environment environment;
  RenderOptions options{{128, 128}, {.quality = Quality::High, .scale = 1}, DebugView::Albedo};
  float height = 0;
};

class EachSpecies : public LeafyTrees, public testing::WithParamInterface<const char*> {};

INSTANTIATE_TEST_SUITE_P(, EachSpecies, testing::Values("Beech Sapling", "Spruce Sapling"));

TEST_P(EachSpecies, RealLeavesCoverAsMuchAsTheirCardsAndAreOfTheirColour) {
  grow(GetParam());
  world.models[world.instances[0].model].levels.resize(1);
  const LevelMatch match = matchLevels(*device, world, environment, 128).at(0);
  ASSERT_EQ(match.level, kRealLeaves);
  for (size_t sight = 0; sight < kSightNames.size(); ++sight) {
    EXPECT_NEAR(match.coverage[sight], 0, 0.08F) << kSightNames[sight];
    EXPECT_LT(match.colour[sight], 0.08F) << kSightNames[sight];
  }
}

TEST_F(LeafyTrees, AFlightFromOneMetreToAKilometreHasNoStep) {
  grow("Beech Sapling");
  plant(130, 8.8F, 0.8F);
  // The mean of a small lit frame has more noise than the steps that are looked for.
  if (isFullSize()) options = {{720, 720}, options.settings, DebugView::Final};
  environment.probes = {.spacing = 8, .rays = 16, .bounces = 1};
  Renderer renderer(*device, world, environment, options);
  constexpr int kFrames = 150;
  // Coverage and brightness. They drift as more trees come into view, so a step is a change in their drift.
  std::vector<vec2> looks;
  uint32_t firstBunches = 0;
  for (int frame = 0; frame <= kFrames; ++frame) {
    const float above = std::pow(1000.0F, static_cast<float>(frame) / kFrames);
    renderer.draw({{0, 0.9F * height + above, 0}, vec3(0), 55}, 0);
    const Image<uint32_t> ids = renderer.ids();
    // Of this frame alone, since TAA blends the sky into what it covers.
    const Image<vec3> light = isFullSize() ? renderer.frameRadiance() : Image<vec3>();
    const Image<Rgba8> albedo = renderer.picture();
    vec2 sum(0);
    for (size_t i = 0; i < ids.pixels.size(); ++i) {
      if (ids.pixels[i] == kSkyId) continue;
      sum += vec2(1, isFullSize() ? linearToSrgb(light.pixels[i].g) : static_cast<float>(albedo.pixels[i].g));
    }
    looks.emplace_back(coveredShare(ids), sum.y / sum.x);

    if (frame == 0) firstBunches = renderer.cullCounts().bunches;
  }
  EXPECT_GT(firstBunches, 0);
  EXPECT_EQ(renderer.cullCounts().bunches, 0);
  EXPECT_LT(renderer.cullCounts().candidates, world.instances.size() / 3) << "it should end among groves";

  vec2 worst(0);
  for (size_t i = 2; i + 1 < looks.size(); ++i) {
    const vec2 drift = (looks[i - 1] - looks[i - 2] + looks[i + 1] - looks[i]) / 2.0F;
    const vec2 step = glm::abs(looks[i] - looks[i - 1] - drift) / vec2(1, looks[i].y);
    if (step.y > 0.015F)
      fmt::print("{:.0f} m up, brightness steps by {:.1f} %\n", std::pow(1000.0F, static_cast<float>(i) / kFrames),
                 100 * step.y);
    worst = glm::max(worst, step);
  }
  fmt::print("the greatest step: {:.2f} % of the picture in coverage, and {:.2f} % in brightness\n", 100 * worst.x,
             100 * worst.y);
  // From 50 m up, enough trees are in view for the wood to look the same.
  const std::span<const vec2> far = std::span(looks).subspan(kFrames * 17 / 30);
  const auto [thinnest, thickest] = std::ranges::minmax(far, {}, [](vec2 look) { return look.x; });
  EXPECT_LT(thickest.x / thinnest.x, 1.2F);
  EXPECT_LT(worst.x, 0.02F);
  EXPECT_LT(worst.y, 0.02F);
}

TEST_F(LeafyTrees, WithEveryBudgetShrunkEveryTreeIsStillThere) {
  grow("Beech Sapling");
  constexpr int kSide = 9;
  plant(kSide, 2 * height, 0);
  options.size = {384, 384};
  options.settings.leafReach = 60;
  const Camera camera{{0, 18 * height, 0}, vec3(0), 55};
  // The pixels of each tree, and the counts.
  const auto draw = [&] {
    Renderer renderer(*device, world, environment, options);
    renderer.draw(camera, 0);
    const Image<float> depths = renderer.depths();
    std::vector<int> pixels(size_t{kSide} * kSide);
    for (int i = 0; i < 384 * 384; ++i) {
      if (std::isinf(depths.pixels[i])) continue;
      const vec2 slope = (vec2(ivec2(i % 384, i / 384)) - 191.5F) / 192.0F * std::tan(toRadians(27.5F));
      const ivec2 tree = ivec2(glm::round(slope * depths.pixels[i] / (2 * height))) + kSide / 2;
      ++pixels.at(tree.y * kSide + tree.x);
    }
    return std::pair(pixels, renderer.cullCounts());
  };
  for (const Rasterizer rasterizer : {Rasterizer::Hardware, Rasterizer::Compute}) {
    options = {options.size, options.settings, options.view};
    options.settings.rasterizer = rasterizer;
    const auto [roomy, plenty] = draw();
    EXPECT_GT(plenty.bunches, 100);
    for (const uint32_t budget : {100U, 1U}) {
      options.treeBudget = options.meshletBudget = options.tileQueueSize = budget;
      options.leafyTreeBudget = options.bunchBudget = budget;
      const auto [cramped, few] = draw();
      EXPECT_LE(few.bunches, budget);
      EXPECT_LT(few.meshlets, plenty.meshlets / 4);
      for (size_t tree = 0; tree < roomy.size(); ++tree) {
        ASSERT_GT(roomy[tree], 20);
        EXPECT_GT(cramped[tree], 0.6 * roomy[tree]) << tree << " at " << budget;
      }
    }
  }
}

TEST_F(LeafyTrees, EveryRasterizerDrawsTheSameLeavesAndGroves) {
  grow("Beech Sapling");
  plant(100, 5, 0.8F);
  std::vector<Image<uint32_t>> ids;
  for (const Rasterizer rasterizer : {Rasterizer::Hardware, Rasterizer::Compute, Rasterizer::Split}) {
    options.settings.rasterizer = rasterizer;
    Renderer renderer(*device, world, environment, options);
    renderer.draw({{0, height + 0.3F, 0}, {10, height - 1, 0}, 40}, 0);
    ids.push_back(renderer.ids());
    EXPECT_GT(renderer.cullCounts().bunches, 0);
  }
  for (size_t other = 1; other < ids.size(); ++other) {
    size_t equal = 0;
    for (size_t i = 0; i < ids[0].pixels.size(); ++i) equal += ids[0].pixels[i] == ids[other].pixels[i];
    EXPECT_GT(equal, 0.995 * 128 * 128);
  }
}

TEST_F(LeafyTrees, ATreeEightKilometresOutIsDrawnAsAtTheOrigin) {
  grow("Beech Sapling");
  const auto depthsAt = [&](const vec3& foot) {
    world.instances[0].position = foot;
    Renderer renderer(*device, world, environment, options);
    renderer.draw({foot + vec3(0, 2, 1.5F), foot + vec3(0, 2, 0), 30}, 0);
    EXPECT_GT(renderer.cullCounts().bunches, 0);
    return renderer.depths();
  };
  const Image<float> near = depthsAt(vec3(0));
  const Image<float> far = depthsAt({8000, 0, -8000});
  int leafy = 0;
  int moved = 0;
  for (size_t i = 0; i < near.pixels.size(); ++i) {
    leafy += std::isfinite(near.pixels[i]);
    moved += near.pixels[i] != far.pixels[i] && !(std::abs(near.pixels[i] - far.pixels[i]) < 1e-4F);
  }
  EXPECT_GT(leafy, 3000);
  EXPECT_LT(moved, leafy / 200);
}

TEST_F(LeafyTrees, TheReferenceTracesTheLeavesThatTheFrameDraws) {
  grow("Beech Sapling");
  const Camera camera{{0, 2, 1.5F}, {0, 2, 0}, 30};
  options.settings.leafReach = 100;
  Renderer renderer(*device, world, environment, options);
  renderer.draw(camera, 0);
  const Image<uint32_t> ids = renderer.ids();
  const auto agreement = [&](const reference::TracedWorld& traced) {
    const Image<float> sky = tracePicture(world, traced, environment, {camera, options.size, 4}).sky;
    int equal = 0;
    for (size_t i = 0; i < sky.pixels.size(); ++i) equal += (sky.pixels[i] > 0.5F) == (ids.pixels[i] == kSkyId);
    return equal / (128.0 * 128);
  };
  const double asCards = agreement(reference::TracedWorld(world));
  EXPECT_GT(agreement(reference::TracedWorld(world, std::array{camera.position})), std::max(0.95, asCards + 0.03));
}

}  // namespace
}  // namespace sylva
