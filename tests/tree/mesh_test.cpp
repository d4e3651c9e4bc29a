// What Sylva adds to Ez Tree's meshes.

#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>

#include "tree/presets.h"
#include "tree/specimens.h"

namespace sylva {
namespace {

TEST(Mesh, ScaleChangesPositionsAlone) {
  TreeOptions options = presetOptions("Trellis");
  options.scale = 1;
  const TreeLevel units = grown(options).mesh(kEzTreeDetails[1]);
  options.scale = 0.25;
  const TreeLevel metres = grown(options).mesh(kEzTreeDetails[1]);
  EXPECT_EQ(metres.error, units.error / 4);
  for (const auto part : {&TreeLevel::bark, &TreeLevel::leaves, &TreeLevel::trellis}) {
    std::vector<vec3> expected = (units.*part).positions;
    for (vec3& position : expected) position /= 4;
    EXPECT_TRUE((metres.*part).positions == expected);
    EXPECT_TRUE((metres.*part).normals == (units.*part).normals);
    EXPECT_TRUE((metres.*part).uvs == (units.*part).uvs);
  }
  expectOutwardFaces(metres.trellis);
}

TEST(Mesh, ContinuousBarkHasSquareTexelsAtTheBase) {
  TreeOptions options = pole();
  options.barkUv = BarkUv::Continuous;
  options.barkRepeat = 1;
  // The girth is pi metres, so the picture goes round 3 times, and each repeat is pi / 3 metres either way.
  const vec2 last = grown(options).mesh().bark.uvs.back();
  EXPECT_FLOAT_EQ(last.x, 3);
  EXPECT_FLOAT_EQ(last.y, 10 / (kPi / 3));
}

TEST(Mesh, WindAndShadeRiseUpTheTrunk) {
  const Mesh bark = grown(pole()).mesh().bark;
  for (size_t i = 0; i < bark.positions.size(); ++i) {
    const float height = bark.positions[i].y / 10;
    EXPECT_LT(glm::distance(bark.sway[i], vec4(height, 0, 0.5F, 0.6F + 0.4F * height)), 1e-6);
  }
}

TEST(Mesh, JointsShareTheirParentsWindAndBark) {
  for (const char* preset : {"Oak Medium", "Pine Small"}) {
    TreeOptions options = presetOptions(preset);
    options.barkUv = BarkUv::Continuous;
    const TreeGenerator generator = grown(options);
    const Skeleton& skeleton = generator.skeleton();
    const TreeLevel level = generator.mesh();
    std::vector<vec3> ringData;
    size_t vertex = 0;
    for (const Branch& branch : skeleton.branches) {
      for (uint32_t k = 0; k < branch.ringCount; ++k, vertex += static_cast<size_t>(branch.sides) + 1) {
        ringData.emplace_back(level.bark.sway[vertex].x, level.bark.sway[vertex].z, level.bark.uvs[vertex].y);
        EXPECT_EQ(level.bark.sway[vertex].y, branch.level / 4.0F);
        EXPECT_TRUE(k == 0 || ringData.back().x >= ringData[ringData.size() - 2].x);
      }
    }
    // What the mesh of `branch` has at a point of its centre line, found from geometry alone.
    const auto dataAt = [&](const Branch& branch, const glm::dvec3& point) {
      for (uint32_t k = branch.firstRing; k + 1 < branch.firstRing + branch.ringCount; ++k) {
        const double before = glm::distance(skeleton.rings[k].centre, point);
        const double after = glm::distance(skeleton.rings[k + 1].centre, point);
        if (before + after < branch.step + 1e-12) return glm::mix(ringData[k], ringData[k + 1], before / branch.step);
      }
      return vec3(-1);
    };
    for (const Branch& branch : skeleton.branches) {
      const vec3 parents = dataAt(skeleton.branches[branch.parent], skeleton.rings[branch.firstRing].centre);
      ASSERT_LT(glm::distance(ringData[branch.firstRing], parents), 1e-4);
    }
    for (size_t i = 0; i < skeleton.leaves.size(); ++i) {
      const vec3 twigs = dataAt(skeleton.branches[skeleton.leaves[i].branch], skeleton.leaves[i].point);
      ASSERT_LT(glm::distance(vec3(level.leaves.sway[8 * i]), vec3(twigs.x, 1, twigs.y)), 1e-4);
    }
    const auto [low, high] = std::ranges::minmax(ringData, {}, [](const vec3& data) { return data.y; });
    EXPECT_GT(high.y - low.y, 0.3) << "branches sway in step";
  }
}

TEST(Mesh, TheCrownIsDarkInsideAndLightOutside) {
  const Mesh leaves = grown(presetOptions("Oak Large")).mesh().leaves;
  vec3 centre(0);
  for (const vec3& position : leaves.positions) centre += position / static_cast<float>(leaves.positions.size());
  const auto occlusionAt = [&](auto found) { return leaves.sway[found - leaves.positions.begin()].w; };
  const auto distance = [&centre](const vec3& position) { return glm::distance(position, centre); };
  EXPECT_LT(occlusionAt(std::ranges::min_element(leaves.positions, {}, distance)), 0.5);
  EXPECT_GT(occlusionAt(std::ranges::max_element(leaves.positions, {}, distance)), 0.95);
}

TEST(Mesh, ErrorIsWhatTheBarkAndLeavesLose) {
  TreeOptions options = pole();
  EXPECT_EQ(grown(options).mesh().error, 0);
  EXPECT_EQ(grown(options).mesh({.ringStride = 4}).error, 0);
  EXPECT_NEAR(grown(options).mesh({.sideFactor = 0.5}).error, 0.5 * (std::cos(kPi / 8) - std::cos(kPi / 4)), 1e-6);
  // Two sections of 5 m at a right angle.
  options.branch.sections[0] = 2;
  options.branch.force = {{1, 0, 0}, 100};
  EXPECT_NEAR(grown(options).mesh({.ringStride = 2}).error, 5 / std::sqrt(2), 1e-5);
  // 1000 leaves along 10 m.
  options = pole();
  options.leaves.count = 1000;
  EXPECT_NEAR(grown(options).mesh({.leafStride = 2}).error, 0.01, 0.001);
}

TEST(Mesh, ATwistedTrunkKeepsItsWidthWithFewRings) {
  TreeOptions options = pole();
  options.type = "untapered";
  options.branch.twist[0] = kPi / 4;
  const Mesh bark = grown(options).mesh({.barkTolerance = 1}).bark;
  ASSERT_EQ(bark.triangleCount(), 6U);
  const vec3 bottom = bark.positions[0];
  const vec3 top = bark.positions[4];
  EXPECT_GT(glm::dot(glm::normalize(bottom), glm::normalize(vec3(top.x, 0, top.z))), 0.999);
  // The perimeter, and so the mean width, is that of the 8 sides.
  EXPECT_NEAR(3 * glm::distance(bottom, bark.positions[1]), 8 * std::sin(kPi / 8), 1e-5);
  expectOutwardFaces(bark);
}

TEST(Mesh, TheCapsuleReachesTheFirstBranch) {
  TreeOptions options = pole();
  EXPECT_FLOAT_EQ(grown(options).trunk().radius, 0.45F);
  EXPECT_FLOAT_EQ(grown(options).trunk().height, 10);
  options.branch = {.levels = 1, .children = {1000}, .gnarliness = {}, .radius = {1, 0.5}, .start = {0, 0.6}};
  EXPECT_NEAR(grown(options).trunk().height, 6, 0.005);
  options.branch.start[1] = 0;
  EXPECT_FLOAT_EQ(grown(options).trunk().height, 2);
  options.branch.length[0] = 1;
  EXPECT_FLOAT_EQ(grown(options).trunk().radius, 0.5F);
  EXPECT_FLOAT_EQ(grown(options).trunk().height, 1);
}

/// How many pixels the leaves hide from two sides, each card a disc of dots that covers 22 % of it.
double coveredPixels(const Mesh& leaves, float extent) {
  constexpr int kSize = 192;
  size_t covered = 0;
  for (const vec3 right : {vec3(0.96F, 0, 0.28F), vec3(-0.28F, 0, 0.96F)}) {
    std::bitset<size_t{kSize} * kSize> hidden;
    for (size_t i = 0; i < leaves.positions.size(); i += 4) {
      const auto corner = [&](size_t k) {
        const vec3 p = leaves.positions[i + k] / extent;
        return (vec2(glm::dot(p, right), p.y) + 1.0F) * (kSize / 2.0F);
      };
      const vec2 origin = corner(1);
      const vec2 u = corner(2) - origin;
      const vec2 v = corner(0) - origin;
      const ivec2 low(glm::max(origin + glm::min(u, 0.0F) + glm::min(v, 0.0F), 0.0F));
      const ivec2 high(glm::min(origin + glm::max(u, 0.0F) + glm::max(v, 0.0F), kSize - 1.0F));
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          const vec2 p = vec2(x, y) - origin;
          const vec2 uv = vec2(p.x * v.y - p.y * v.x, u.x * p.y - u.y * p.x) / (u.x * v.y - u.y * v.x);
          if (glm::length(uv - 0.5F) < 0.5F && glm::length(glm::fract(uv * 7.0F) - 0.5F) < 0.3F)
            hidden.set(y * kSize + x);
        }
      }
    }
    covered += hidden.count();
  }
  return static_cast<double>(covered);
}

TEST(ForestLevels, EveryPresetKeepsItsCrownDownTo150Triangles) {
  const auto triangles = [](const TreeLevel& level) {
    return level.bark.triangleCount() + level.leaves.triangleCount();
  };
  for (const std::string_view preset : ezTreePresetNames()) {
    SCOPED_TRACE(preset);
    const TreeGenerator generator = grown(presetOptions(preset));
    const std::vector<TreeLevel> levels = generator.meshLevels(generator.forestDetails());
    ASSERT_EQ(levels.size(), 7U);
    EXPECT_EQ(levels[0].error, 0);
    EXPECT_NEAR(triangles(levels.back()), 105, 45);
    float extent = 0;
    for (const vec3& position : levels[0].leaves.positions) extent = std::max(extent, 1.2F * glm::length(position));
    const double full = coveredPixels(levels[0].leaves, extent);
    for (size_t i = 1; i < levels.size(); ++i) {
      EXPECT_LT(triangles(levels[i]), triangles(levels[i - 1]));
      EXPECT_GT(levels[i].error, levels[i - 1].error);
      EXPECT_NEAR(coveredPixels(levels[i].leaves, extent) / full, 1, i < 5 ? 0.08 : 0.15) << "level " << i;
    }
    for (const TreeLevel& level : levels) {
      for (const Mesh* mesh : {&level.bark, &level.leaves}) {
        EXPECT_TRUE(std::ranges::all_of(mesh->sway, [](const vec4& s) { return s == glm::clamp(s, 0.0F, 1.0F); }));
      }
    }
  }
}

TEST(ForestLevels, TreesWithLittleToLoseStillHaveLevels) {
  TreeOptions options = presetOptions("Pine Medium");
  options.leaves.count = 0;
  const TreeGenerator bare = grown(options);
  EXPECT_NEAR(bare.mesh(bare.forestDetails().back()).bark.triangleCount(), 105, 45);
  options = presetOptions("Oak Small");
  options.leaves.size = 0;
  const TreeGenerator specks = grown(options);
  EXPECT_EQ(specks.forestDetails().back().leafScale, 1);
  EXPECT_EQ(TreeGenerator().forestDetails().size(), 1U);
}

}  // namespace
}  // namespace sylva
