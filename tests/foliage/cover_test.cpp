#include "foliage/cover.h"

#include <gtest/gtest.h>

#include "foliage/plants.h"

namespace sylva {

TEST(Cover, MeasuresAreaAndColourOfKnownBlades) {
  Mesh mesh;
  addBlade(mesh, {{{0, 0, 0}, {0, 1, 0}, {0, 2, 0}}, {1, 0, 0}, 1, Outline::Tapered, 1, {1, 0, 0}, {1, 0, 0}});
  addBlade(mesh, {{{0, 0, 0}, {0, 1, 0}, {0, 2, 0}}, {1, 0, 0}, 3, Outline::Tapered, 1, {0, 1, 0}, {0, 1, 0}});
  EXPECT_FLOAT_EQ(surfaceArea(mesh), 4);
  EXPECT_EQ(meanColour(mesh), vec3(0.25F, 0.75F, 0));
}

class EachCover : public testing::TestWithParam<CoverKind> {};
INSTANTIATE_TEST_SUITE_P(, EachCover, testing::Values(CoverKind::Grass, CoverKind::Fern, CoverKind::Herbs),
                         [](const auto& test) { return std::string(kCoverNames[static_cast<size_t>(test.param)]); });

TEST_P(EachCover, LevelsKeepAreaAndColourWithFewerTriangles) {
  for (uint32_t seed = 0; seed < 8; ++seed) {
    const std::vector<CoverLevel> levels = growCover(GetParam(), seed);
    const Mesh& finest = levels.front().mesh;
    EXPECT_NEAR(finest.triangleCount(), 4000, 800);
    EXPECT_LE(levels.back().mesh.triangleCount(), 24);
    EXPECT_EQ(levels.front().error, 0);
    for (size_t i = 1; i < levels.size(); ++i) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << " level " << i);
      EXPECT_LT(levels[i].mesh.triangleCount(), levels[i - 1].mesh.triangleCount());
      EXPECT_GT(levels[i].error, levels[i - 1].error);
      EXPECT_NEAR(surfaceArea(levels[i].mesh) / surfaceArea(finest), 1, 0.01);
      EXPECT_LT(glm::distance(meanColour(levels[i].mesh), meanColour(finest)), 0.001F);
    }
  }
}

TEST_P(EachCover, IsRootedInItsPatchWithNormalsOnItsFront) {
  for (const CoverLevel& level : growCover(GetParam(), 3)) {
    const Mesh& mesh = level.mesh;
    ASSERT_EQ(mesh.sway.size(), mesh.positions.size());
    ASSERT_EQ(mesh.uvs, std::vector<vec2>(mesh.positions.size(), vec2(0)));
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      const vec3 position = mesh.positions[i];
      ASSERT_TRUE(position.y >= 0 && position.y < 0.85F && std::hypot(position.x, position.z) < 1.3F);
      ASSERT_NEAR(glm::length(mesh.normals[i]), 1, 1e-4);
      ASSERT_EQ(mesh.sway[i], glm::clamp(mesh.sway[i], 0.0F, 1.0F));
      ASSERT_TRUE(position.y > 0 || (mesh.sway[i].x == 0 && mesh.sway[i].w <= 0.5F));
    }
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto [a, b, c] = std::array{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]};
      const vec3 front = glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
      ASSERT_GT(glm::dot(front, mesh.normals[a] + mesh.normals[b] + mesh.normals[c]), 0)
          << "triangle " << i / 3 << " of " << mesh.triangleCount();
    }
  }
}

TEST_P(EachCover, FollowsItsSeed) {
  const auto grown = [](uint32_t seed) { return growCover(GetParam(), seed).front().mesh.positions; };
  EXPECT_TRUE(grown(1) == grown(1));
  EXPECT_FALSE(grown(1) == grown(2));
}

}  // namespace sylva
