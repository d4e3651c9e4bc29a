#include "foliage/cover.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "foliage/shapes.h"

namespace sylva {

TEST(Cover, MeasuresAreaAndColourOfKnownBlades) {
  Mesh mesh;
  addBlade(mesh, {{{0, 0, 0}, {0, 1, 0}, {0, 2, 0}}, {1, 0, 0}, 1, BladeOutline::Tapered, 1, {1, 0, 0}, {1, 0, 0}});
  addBlade(mesh, {{{0, 0, 0}, {0, 1, 0}, {0, 2, 0}}, {1, 0, 0}, 3, BladeOutline::Tapered, 1, {0, 1, 0}, {0, 1, 0}});
  EXPECT_FLOAT_EQ(surfaceArea(mesh), 4);
  EXPECT_EQ(meanColour(mesh), vec3(0.25F, 0.75F, 0));
}

TEST(Cover, ADomeOnASquareIsAPyramidThatFacesOutwards) {
  Mesh mesh;
  for (const vec3& point : {vec3(1, 0, 0), {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {0, 1, 0}})
    addVertex(mesh, point, vec3(0), vec3(1));
  joinDome(mesh, 1, 4);
  EXPECT_FLOAT_EQ(surfaceArea(mesh), 2 * std::sqrt(3.0F));
  EXPECT_EQ(mesh.normals[4], vec3(0, 1, 0));
  EXPECT_LT(glm::distance(mesh.normals[0], glm::normalize(vec3(1, 1, 0))), 1e-6F);
}

TEST(Cover, OnlyMossTwigsConesAndStonesAreSolid) {
  std::vector<std::string_view> solids;
  for (size_t i = 0; i < kCoverNames.size(); ++i) {
    const CoverHabit habit = coverHabitOf(static_cast<CoverKind>(i));
    EXPECT_EQ(habit.solid, habit.translucency == 0);
    if (habit.solid) solids.push_back(kCoverNames[i]);
  }
  EXPECT_EQ(solids, (std::vector<std::string_view>{"moss", "twigs", "cones", "stones"}));
}

TEST(Cover, SeedsPickTheFlowersSpeciesInTurn) {
  const auto brightest = [](uint32_t seed) {
    return std::ranges::max(growCover(CoverKind::Flowers, seed).front().mesh.colours, {},
                            [](const vec3& colour) { return colour.r + colour.b; });
  };
  for (const uint32_t round : {0, kCoverVariants}) {
    const vec3 daisy = brightest(round + 1);
    const vec3 buttercup = brightest(round + 2);
    const vec3 knapweed = brightest(round + 4);
    EXPECT_GT(daisy.b, 0.5F);
    EXPECT_GT(buttercup.g, 10 * buttercup.b);
    EXPECT_GT(knapweed.b, 2 * knapweed.g);
  }
}

class EachCover : public testing::TestWithParam<size_t> {
 protected:
  const CoverKind kind = static_cast<CoverKind>(GetParam());
  const CoverHabit habit = coverHabitOf(kind);
};
INSTANTIATE_TEST_SUITE_P(, EachCover, testing::Range<size_t>(0, kCoverNames.size()),
                         [](const auto& test) { return std::string(kCoverNames[test.param]); });

TEST_P(EachCover, LevelsKeepAreaAndColourWithFewerTriangles) {
  for (uint32_t seed = 0; seed < 8; ++seed) {
    const std::vector<CoverLevel> levels = growCover(kind, seed);
    const Mesh& finest = levels.front().mesh;
    // A level that gives way at 3 mm is seen only within a few metres, and may have more.
    const bool hasCloseUp = levels[1].error <= 0.003F;
    EXPECT_LE(finest.triangleCount(), hasCloseUp ? 36000 : 5600);
    EXPECT_LE(levels[hasCloseUp].mesh.triangleCount(), kind < CoverKind::Twigs ? 5600 : 1650);
    EXPECT_LE(levels.back().mesh.triangleCount(), 24);
    EXPECT_EQ(levels.front().error, 0);
    for (size_t i = 1; i < levels.size(); ++i) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << " level " << i);
      EXPECT_LT(levels[i].mesh.triangleCount(), levels[i - 1].mesh.triangleCount());
      EXPECT_GT(levels[i].error, levels[i - 1].error);
      EXPECT_LT(glm::distance(meanColour(levels[i].mesh), meanColour(finest)), 0.001F);
      if (kind < CoverKind::Moss) {
        EXPECT_NEAR(surfaceArea(levels[i].mesh) / surfaceArea(finest), 1, 0.01);
      }
    }
  }
}

TEST_P(EachCover, FillsItsHabit) {
  vec2 most(0);
  for (uint32_t seed = 1; seed <= kCoverVariants; ++seed) {
    const Mesh finest = growCover(kind, seed).front().mesh;
    for (const vec3& point : finest.positions) most = glm::max(most, vec2(std::hypot(point.x, point.z), point.y));
  }
  EXPECT_NEAR(most.x / habit.radius, 1.25, 0.4) << most.x;
  EXPECT_NEAR(most.y / habit.height, 1, 0.15) << most.y;
}

TEST_P(EachCover, IsRootedWithNormalsOnItsFront) {
  for (uint32_t seed = 1; seed <= kCoverVariants; ++seed) {
    for (const CoverLevel& level : growCover(kind, seed)) {
      const Mesh& mesh = level.mesh;
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << mesh.triangleCount() << " triangles");
      ASSERT_EQ(mesh.sway.size(), habit.solid ? 0 : mesh.positions.size());
      ASSERT_EQ(mesh.uvs.size(), mesh.positions.size());
      for (size_t i = 0; i < mesh.positions.size(); ++i) {
        ASSERT_GE(mesh.positions[i].y, habit.solid ? -0.03F : 0);
        ASSERT_NEAR(glm::length(mesh.normals[i]), 1, 1e-4);
        if (habit.solid) continue;
        ASSERT_EQ(mesh.sway[i], glm::clamp(mesh.sway[i], 0.0F, 1.0F));
        ASSERT_TRUE(mesh.sway[i].x == 0 || (mesh.positions[i].y > 0 && kind != CoverKind::Leaves));
        ASSERT_TRUE(mesh.positions[i].y > 0 || mesh.sway[i].w <= 0.5F);
      }
      float volume = 0;
      for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto [a, b, c] = std::array{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]};
        const vec3 front = glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        ASSERT_GT(glm::dot(front, mesh.normals[a] + mesh.normals[b] + mesh.normals[c]), 0) << "triangle " << i / 3;
        volume += front.y * (mesh.positions[a].y + mesh.positions[b].y + mesh.positions[c].y);
      }
      // A solid that is inside out holds a negative volume over the ground.
      ASSERT_TRUE(!habit.solid || volume > 0);
    }
  }
}

TEST_P(EachCover, FollowsItsSeed) {
  const auto grown = [this](uint32_t seed) { return growCover(kind, seed).front().mesh.positions; };
  EXPECT_TRUE(grown(1) == grown(1));
  EXPECT_FALSE(grown(1) == grown(1 + kCoverVariants));
}

}  // namespace sylva
