// Habits, our presets and the LowPoly style.

#include <algorithm>
#include <set>

#include "core/colour.h"
#include "core/noise.h"
#include "tree/leaf_clusters.h"
#include "tree/presets.h"
#include "tree/rotation.h"
#include "tree/specimens.h"

namespace sylva {
namespace {

/// `pole` with straight, level boughs 10 units long on its upper half, each with 8 leaves.
TreeOptions mast() {
  TreeOptions options = pole();
  options.branch.levels = 1;
  options.branch.children[0] = 12;
  options.branch.start[1] = 0.5;
  options.branch.angle[1] = 90;
  options.branch.length[1] = 10;
  options.branch.radius[1] = 0.3;
  options.branch.sections[1] = 10;
  options.branch.force.strength = 0;
  options.leaves.count = 8;
  return options;
}

TEST(Habit, TheLengthProfileIsLinearBetweenItsSamplesAndDrawsNothing) {
  TreeOptions options = mast();
  const Skeleton plain = grown(options).skeleton();
  options.habit.lengthProfile[1] = {1, 2, 0.5};
  const Skeleton shaped = grown(options).skeleton();
  EXPECT_EQ(shaped.draws, plain.draws);
  ASSERT_EQ(shaped.branches.size(), 13U);
  for (size_t i = 1; i < 13; ++i) {
    const double t = 2 * plain.branches[i].attachment - 1;
    EXPECT_EQ(shaped.branches[i].attachment, plain.branches[i].attachment);
    EXPECT_NEAR(shaped.branches[i].length(), 10 * (t < 0.5 ? 1 + 2 * t : 3.5 - 3 * t), 1e-9);
  }
  options.habit.lengthProfile[1] = {0.5};
  options.habit.evenDensity = true;
  EXPECT_EQ(grown(options).skeleton().leaves.size(), 12U * 4);
}

TEST(Habit, BoughsComeInTiersAndBendAsTold) {
  TreeOptions options = mast();
  options.habit = {.angleProfile = {{{}, {-10}}}, .bendProfile = {{{}, {-40}}}, .whorl = 4};
  const Skeleton skeleton = grown(options).skeleton();
  for (size_t i = 1; i < 13; ++i) {
    const Branch& bough = skeleton.branches[i];
    EXPECT_NEAR(bough.attachment, skeleton.branches[(i - 1) / 4 * 4 + 1].attachment, 0.05);
    EXPECT_NEAR(axisY(skeleton.rings[bough.firstRing].rotation).y, std::sin(toRadians(10)), 1e-6);
    EXPECT_NEAR(axisY(skeleton.rings[bough.firstRing + bough.ringCount - 1].rotation).y, -0.5, 1e-6);
  }
}

TEST(Habit, FlatLeavesLieLevelAndFaceTheSky) {
  TreeOptions options = mast();
  options.habit.leafFlatten = 1;
  const Skeleton skeleton = grown(options).skeleton();
  ASSERT_EQ(skeleton.leaves.size(), 96U);
  for (const Leaf& leaf : skeleton.leaves) EXPECT_NEAR(axisZ(leaf.rotation).y, 1, 1e-5);
}

TEST(Habit, StubsStandBelowTheCrownAndChangeNothingElse) {
  TreeOptions options = mast();
  const TreeGenerator plain = grown(options);
  options.habit.stubs = {.count = 30, .start = 0.2};
  const TreeGenerator stubbed = grown(options);
  EXPECT_TRUE(stubbed.mesh().leaves.positions == plain.mesh().leaves.positions);
  EXPECT_EQ(stubbed.trunk().height, plain.trunk().height);
  ASSERT_EQ(stubbed.skeleton().branches.size(), 43U);
  for (const Branch& stub : std::span(stubbed.skeleton().branches).last(30)) {
    EXPECT_NEAR(stub.attachment, 0.375, 0.175);
  }
  EXPECT_EQ(stubbed.mesh({.pivots = true}).bark.branchPivots.back().w, kRigid);
}

TEST(Presets, AllAreSoundAndRepeatableInBothStyles) {
  for (const std::string_view name : presetNames()) {
    SCOPED_TRACE(name);
    TreeOptions options = presetOptions(name);
    options.production = true;
    const TreeGenerator generator = grown(options);
    std::vector<TreeLevel> levels = generator.lowPolyLevels();
    levels.push_back(generator.mesh());
    for (const TreeLevel& level : levels) {
      expectSound(level.bark);
      expectSound(level.leaves);
    }
    const TreeGenerator again = grown(options);
    EXPECT_TRUE(again.lowPolyLevels()[0].leaves.positions == levels[0].leaves.positions);
    EXPECT_TRUE(again.mesh().bark.positions == levels[3].bark.positions);
  }
}

TEST(Presets, OursHaveLifeSizeCardsWithinTheBudget) {
  for (const std::string_view name : presetNames().subspan(ezTreePresetNames().size())) {
    SCOPED_TRACE(name);
    const TreeGenerator generator = grown(presetOptions(name));
    const Mesh leaves = generator.mesh().leaves;
    ASSERT_EQ(leaves.positions.empty(), name == "Snag");
    if (name == "Snag") continue;
    EXPECT_LE(leaves.triangleCount() / 2, 5000U);
    EXPECT_NEAR(generator.cardSize(), 0.8, 0.33);
    if (!name.ends_with("Forest")) continue;
    const auto [low, high] = std::ranges::minmax(leaves.positions, {}, &vec3::y);
    EXPECT_NEAR(high.y, 25.5, 5);
    EXPECT_GT(low.y, 0.3 * high.y);
  }
}

TEST(Presets, SpruceAndFirAreCones) {
  for (const char* name : {"Spruce Small", "Spruce Medium", "Spruce Large", "Fir Small", "Fir Medium", "Fir Large"}) {
    const Skeleton skeleton = grown(presetOptions(name)).skeleton();
    std::array<double, 4> widths{};
    for (const Leaf& leaf : skeleton.leaves) {
      double& width = widths[std::clamp(static_cast<int>(4 * leaf.point.y / skeleton.height), 0, 3)];
      width = std::max(width, std::hypot(leaf.point.x, leaf.point.z));
    }
    EXPECT_TRUE(std::ranges::is_sorted(widths, std::greater{})) << name;
    EXPECT_LT(widths[3], 0.55 * widths[0]) << name;
  }
}

TEST(Production, OddTreesStillGiveSoundMeshes) {
  Random random(7);
  const auto pick = [&random](std::initializer_list<double> values) {
    return values.begin()[random.bits() % values.size()];
  };
  for (int i = 0; i < 300; ++i) {
    SCOPED_TRACE(i);
    TreeOptions options{.seed = pick({0, 1, -2.5}), .type = i % 2 == 0 ? "deciduous" : "evergreen", .production = true};
    options.branch.levels = pick({0, 1, 1.5, 2});
    options.scale = pick({1e-6, 0.3, 0.3, 1e4});
    options.leaves.size = pick({0, -1, 2});
    for (int level = 0; level < 3; ++level) {
      options.branch.children[level] = pick({0, 2});
      options.branch.length[level] = pick({0, 0.01, -5, 20});
      options.branch.sections[level] = pick({1, 2.5, 6});
      options.branch.gnarliness[level] = pick({0, 3});
      options.branch.angle[level] = pick({0, 60, 180});
      options.branch.taper[level] = pick({-1, 0, 0.99});
    }
    options.habit = {
        .leafFlatten = pick({0, 1}), .tipLeaves = i % 3 == 0, .brokenTop = pick({0, 0.5}), .stubs = {i % 4}};
    const TreeGenerator generator = grown(options);
    for (const TreeLevel& level :
         {generator.mesh(), generator.mesh({.barkTolerance = 0.1}), generator.lowPolyLevels()[1]}) {
      expectSound(level.bark);
      expectSound(level.leaves);
      ASSERT_TRUE(std::isfinite(level.error));
    }
  }
}

/// Each blob has a phase of its own.
size_t blobCount(const Mesh& blobs) {
  std::set<float> phases;
  for (const vec4& sway : blobs.sway) phases.insert(sway.z);
  return phases.size();
}

TEST(LowPoly, OakMediumHalvesItsBlobsAtEachLevel) {
  const std::vector<TreeLevel> levels = grown(presetOptions("Oak Medium")).lowPolyLevels();
  ASSERT_EQ(levels.size(), 3U);
  for (size_t i = 0; i < 3; ++i) {
    const Mesh& blobs = levels[i].leaves;
    EXPECT_EQ(blobCount(blobs), 24U >> i);
    EXPECT_LE(blobs.triangleCount(), (24U >> i) * (i == 0 ? 80 : 20));
    EXPECT_LE(blobs.triangleCount() + levels[i].bark.triangleCount(), (std::array{3024U, 1056U, 845U}[i]));
    EXPECT_GT(levels[i].error, i == 0 ? 0 : levels[i - 1].error);
    for (const Mesh* mesh : {&levels[i].bark, &blobs}) {
      EXPECT_EQ(mesh->positions.size(), mesh->indices.size());
      expectOutwardFaces(*mesh);
    }
    EXPECT_TRUE(levels[i].bark.colours == std::vector(levels[i].bark.positions.size(), linearFromHex(0x6b5140)));
    const auto [dark, light] = std::ranges::minmax(blobs.colours, {}, &vec3::y);
    EXPECT_NEAR(dark.y / linearFromHex(0x5a8a38).y, 0.96, 0.04);
    EXPECT_NEAR(light.y / linearFromHex(0x5a8a38).y, 1.04, 0.04);
  }
  EXPECT_LT(levels[0].leaves.triangleCount(), 24U * 80) << "no hidden triangle was dropped";
}

TEST(LowPoly, OneBlobIsSizedByItsLeavesAndFacesOut) {
  TreeOptions options = pole();
  options.leaves = {.count = 1000, .size = 2, .sizeVariance = 0};
  options.lowPoly = {.maxBlobs = 1, .blobJitter = 0};
  for (const auto& [shape, triangles] : {std::pair{BlobShape::Auto, 20U}, {BlobShape::Ellipsoid, 80U}}) {
    options.lowPoly.blobShape = shape;
    const TreeLevel level = grown(options).lowPolyLevels()[0];
    ASSERT_EQ(level.leaves.triangleCount(), triangles);
    // Stalks spread evenly over 10 m are 2.5 m from their middle, on average.
    EXPECT_NEAR(level.error, 2.5, 0.01);
    for (size_t i = 0; i < level.leaves.positions.size(); ++i) {
      EXPECT_GT(glm::dot(level.leaves.normals[i], level.leaves.positions[i] - vec3(0, 5, 0)), 0);
    }
  }
  const auto heights = [&] {
    return std::ranges::minmax(grown(options).lowPolyLevels()[0].leaves.positions, {}, &vec3::y);
  };
  const double radius = 1.75 * 10 / std::sqrt(12) + 0.5;
  EXPECT_NEAR(heights().max.y, 5 + radius, 0.01);
  options.lowPoly.blobShape = BlobShape::Hemisphere;
  EXPECT_NEAR(heights().min.y, 5 - radius / 4, 0.01);
}

TEST(LowPoly, ThinBranchesGoButTheTrunkStays) {
  TreeOptions options = mast();
  options.lowPoly = {.sectionStride = 2, .segmentFactor = 0.5, .minBranchRadius = 100};
  // 4 sides, 2 sections, and a point.
  EXPECT_EQ(grown(options).lowPolyLevels()[0].bark.triangleCount(), 12U);
  options.lowPoly.minBranchRadius = 0;
  EXPECT_EQ(grown(options).lowPolyLevels()[0].bark.triangleCount(), 12U + 12 * 27);
}

TEST(LowPoly, TheNearestClustersMergeFirst) {
  std::vector<Leaf> leaves;
  for (const double x : {0.5, 20.5, 3.5, 0.7, 10.5, 24.5}) leaves.push_back({.point = {x, 0, 0}});
  LeafClusters clusters(leaves, 1);
  EXPECT_EQ(clusters.labels(), (std::vector<uint32_t>{0, 1, 2, 0, 3, 4}));
  clusters.mergeDownTo(4);
  EXPECT_EQ(clusters.labels(), (std::vector<uint32_t>{0, 1, 0, 0, 2, 3}));
  clusters.mergeDownTo(2);
  EXPECT_EQ(clusters.labels(), (std::vector<uint32_t>{0, 1, 0, 0, 0, 1}));
  EXPECT_EQ(LeafClusters(leaves, 1, true).size(), 1U);
}

}  // namespace
}  // namespace sylva
