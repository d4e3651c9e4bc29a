// Production's bark and cards, and the wind's pivots.

#include <algorithm>
#include <map>

#include "tree/presets.h"
#include "tree/specimens.h"
#include "tree/wide_vectors.h"

namespace sylva {
namespace {

TreeOptions produced(TreeOptions options) {
  options.production = true;
  return options;
}

/// `pole`, 0.3 m in radius from foot to top.
TreeOptions column() {
  TreeOptions options = produced(pole());
  options.type = "untapered";
  options.branch.radius[0] = 0.6;
  options.branch.levels = -1;
  return options;
}

/// The distances from the Y axis of the vertices at a height, in order round the ring.
std::vector<float> radiiAt(const Mesh& mesh, float height) {
  std::vector<float> radii;
  for (const vec3& p : mesh.positions) {
    if (std::abs(p.y - height) < 1e-4F) radii.push_back(glm::length(vec2(p.x, p.z)));
  }
  return radii;
}

/// The middle of each edge that only one triangle has, once vertices at one place are welded.
std::vector<vec3> openEdges(const Mesh& mesh) {
  using Place = std::array<float, 3>;
  std::map<std::pair<Place, Place>, int> balance;
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto from = std::bit_cast<Place>(mesh.positions[mesh.indices[i]]);
    const auto to = std::bit_cast<Place>(mesh.positions[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]]);
    balance[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  std::vector<vec3> open;
  for (const auto& [edge, count] : balance) {
    if (count != 0) open.push_back((std::bit_cast<vec3>(edge.first) + std::bit_cast<vec3>(edge.second)) / 2.0F);
  }
  return open;
}

float distanceToSegment(const vec3& p, const vec3& a, const vec3& b) {
  return glm::distance(p, glm::mix(a, b, std::clamp(glm::dot(p - a, b - a) / glm::dot(b - a, b - a), 0.0F, 1.0F)));
}

float distanceToMesh(const vec3& p, const Mesh& mesh) {
  float nearest = 1e9;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[i + k % 3]]; };
    const vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    bool above = true;
    for (size_t k = 0; k < 3; ++k) {
      nearest = std::min(nearest, distanceToSegment(p, corner(k), corner(k + 1)));
      above = above && glm::dot(glm::cross(corner(k + 1) - corner(k), p - corner(k)), normal) > 0;
    }
    if (above) nearest = std::min(nearest, std::abs(glm::dot(p - corner(0), normal)));
  }
  return nearest;
}

TEST(Production, ItsSettingsDoNothingWithoutIt) {
  TreeOptions options = presetOptions("Oak Small");
  const TreeLevel bare = grown(options).mesh();
  options.barkDetail = {.rootFlare = 3, .collarScale = 2};
  EXPECT_TRUE(grown(options).mesh().bark.positions == bare.bark.positions);
  EXPECT_TRUE(bare.bark.branchPivots.empty() && bare.leaves.twigPivots.empty());
}

TEST(Production, TheTrunkFlaresIntoButtressesAndGoesUnderground) {
  const Mesh bark = grown(column()).mesh().bark;
  EXPECT_FLOAT_EQ(std::ranges::min(bark.positions, {}, &vec3::y).y, -0.5F);
  const std::vector<float> ground = radiiAt(bark, 0);
  EXPECT_NEAR(std::ranges::max(ground), 0.3 * 1.6, 0.003);
  EXPECT_LT(std::ranges::min(ground), 0.3 * 1.2);
  int buttresses = 0;
  for (size_t i = 1; i < ground.size(); ++i) {
    buttresses += ground[i] > ground[i - 1] && ground[i] > ground[i + 1 < ground.size() ? i + 1 : 1] ? 1 : 0;
  }
  EXPECT_EQ(buttresses, 5);
  const std::vector<float> above = radiiAt(bark, 0.8F);
  ASSERT_GT(above.size(), 30U);
  EXPECT_NEAR(std::ranges::max(above), 0.3, 1e-5);
  EXPECT_LT(0.3 * (1 - std::cos(kPi / (above.size() - 1))), 0.002) << "the flat sides show";
  expectOutwardFaces(bark);
}

TEST(Production, ASideBranchSwellsWhereItLeavesTheTrunk) {
  TreeOptions options = column();
  options.branch.levels = 1;
  options.branch.children[0] = 1;
  options.branch.angle[1] = 90;
  options.branch.radius[1] = 0.5;
  options.branch.length[1] = 10;
  options.branch.sections[1] = 2;
  options.branch.force.strength = 0;
  const TreeGenerator generator = grown(options);
  const Mesh bark = generator.mesh().bark;
  const Ring& base = generator.skeleton().rings[generator.skeleton().branches[1].firstRing];
  const vec3 heading = rotate(vec4(base.rotation), {0, 1, 0});
  float thickest = 0;
  for (size_t i = 0; i < bark.positions.size(); ++i) {
    if (bark.branchPivots[i].w == kRigid) continue;
    const vec3 offset = bark.positions[i] - vec3(bark.branchPivots[i]);
    const float radius = glm::length(glm::cross(offset, heading));
    thickest = std::max(thickest, radius);
    // The trunk's surface is at 0.3 m, and the collar is two radii long.
    EXPECT_TRUE(glm::dot(offset, heading) < 0.599F || radius < 0.1501F);
  }
  EXPECT_NEAR(thickest, 0.15 * 1.25, 1e-4);
}

TEST(Production, BarkIsOpenOnlyUndergroundAndInsideOtherWood) {
  for (const char* preset : {"Oak Small", "Snag"}) {
    const TreeGenerator generator = grown(produced(presetOptions(preset)));
    const Skeleton& skeleton = generator.skeleton();
    const auto buried = [&](const vec3& p) {
      return p.y < -0.49F ||
             std::ranges::any_of(
                 skeleton.branches,
                 [&](const Branch& branch) {
                   const Ring parent = skeleton.ringAt(skeleton.branches[branch.parent], branch.attachment);
                   return !branch.continuesParent && glm::distance(glm::dvec3(p) / 0.3, parent.centre) < parent.radius;
                 });
    };
    for (const double tolerance : {0.0, 0.05}) {
      const std::vector<vec3> open = openEdges(generator.mesh({.barkTolerance = tolerance}).bark);
      EXPECT_FALSE(open.empty());
      EXPECT_TRUE(std::ranges::all_of(open, buried)) << preset << " at " << tolerance;
    }
  }
}

TEST(Production, ACornerIsRoundedAndStillHoldsWhatGrowsThere) {
  TreeOptions options = column();
  options.barkDetail.rootFlare = 1;
  options.branch.sections[0] = 2;
  options.branch.force = {{1, 0, 0}, 0.48};
  const TreeGenerator generator = grown(options);
  const Mesh bark = generator.mesh().bark;
  // The skeleton turns by 0.8 radians at once. The seam's normal is square to the wood, so it shows each ring's turn.
  float sharpest = 0;
  vec3 before(1, 0, 0);
  for (size_t i = 0; i < bark.positions.size(); ++i) {
    if (bark.uvs[i].x != 0) continue;
    sharpest = std::max(sharpest, glm::distance(before, bark.normals[i]));
    before = bark.normals[i];
  }
  EXPECT_NEAR(before.x, std::cos(0.8), 1e-4);
  EXPECT_LT(sharpest, 0.25);
  EXPECT_GT(distanceToMesh({0, 5, 0}, bark), 0.14);
  expectOutwardFaces(bark);
}

TEST(Production, BarkTexelsAreSquareAndEzTreesStretchIsTamed) {
  TreeOptions options = column();
  options.barkDetail.rootFlare = 1;
  const auto tile = [&options] {
    const Mesh bark = grown(options).mesh().bark;
    const auto top = std::ranges::find(bark.positions, 10.0F, &vec3::y) - bark.positions.begin();
    return vec2(0.6F * kPi / std::ranges::max(bark.uvs, {}, &vec2::x).x, 10.5F / (bark.uvs[top].y - bark.uvs[0].y));
  };
  EXPECT_LT(glm::distance(tile(), vec2(0.3F * kPi)), 1e-4);
  options.bark.textureScale.y = 10;
  EXPECT_NEAR(tile().y / tile().x, 1.334, 0.001);
}

TEST(Production, CoarseBarkStraysNoFartherThanItSays) {
  TreeOptions options = produced(presetOptions("Oak Large"));
  options.branch.levels = 1;
  options.branch.children[0] = 2;
  const TreeGenerator generator = grown(options);
  const TreeLevel full = generator.mesh();
  EXPECT_EQ(full.error, 0);
  size_t triangles = full.bark.triangleCount();
  for (const double tolerance : {0.03, 0.1, 0.4, 1.5}) {
    const TreeLevel level = generator.mesh({.barkTolerance = tolerance});
    float stray = 0;
    for (size_t i = 0; i < full.bark.positions.size(); i += 7) {
      stray = std::max(stray, distanceToMesh(full.bark.positions[i], level.bark));
    }
    EXPECT_LE(stray, level.error) << tolerance;
    EXPECT_GT(stray, level.error / 4) << tolerance;
    EXPECT_LE(level.error, tolerance);
    EXPECT_LT(level.bark.triangleCount(), triangles);
    triangles = level.bark.triangleCount();
    EXPECT_EQ(generator.barkTriangleCount({.barkTolerance = tolerance}), triangles);
  }
  const TreeLevel few = generator.mesh({.barkTolerance = 1.5, .maxBarkTriangles = triangles - 1});
  EXPECT_LT(few.bark.triangleCount(), triangles);
  EXPECT_GT(few.error, 1.5);
}

TEST(Production, CardsAreNearlyOneSizeAndKeepTheirArea) {
  const TreeOptions options = presetOptions("Ash Medium");
  const auto areaOf = [](const Mesh& cards, float size, float spread) {
    double area = 0;
    for (size_t i = 0; i < cards.positions.size(); i += 4) {
      const float side = glm::distance(cards.positions[i], cards.positions[i + 1]);
      EXPECT_NEAR(side / size, 1, spread);
      area += side * side;
    }
    return area;
  };
  const TreeGenerator generator = grown(produced(options));
  const Mesh cards = generator.mesh().leaves;
  const float size = generator.cardSize();
  const double area = areaOf(cards, size, 0.15F);
  EXPECT_NEAR(area / areaOf(grown(options).mesh().leaves, size, 0.8F), 1, 1e-4);
  EXPECT_NEAR(area / (size * size * static_cast<double>(cards.triangleCount()) / 2), 1, 1e-4);
}

TEST(Production, TooManyVerticesAreRefused) {
  TreeOptions options = produced(pole());
  options.branch = {.levels = 1, .children = {40000}, .gnarliness = {}, .length = {2, 2000}, .radius = {20, 0.9}};
  options.branch.sections[1] = 100;
  options.branch.segments[1] = 3;
  options.branch.angle[1] = 120;
  options.type = "untapered";
  EXPECT_THROW(grown(options), Error);
}

TEST(Pivots, EveryVertexTurnsAboutItsOwnBranches) {
  const TreeGenerator generator = grown(presetOptions("Oak Medium"));
  const Skeleton& skeleton = generator.skeleton();
  const TreeLevel level = generator.mesh({.pivots = true});
  // The side branches between the trunk and a branch, as (base, length with what goes on from it).
  const auto chainOf = [&](uint32_t index) {
    std::vector<vec4> chain(2, vec4(0, 0, 0, kRigid));
    for (; index != 0; index = skeleton.branches[index].parent) {
      const Branch& branch = skeleton.branches[index];
      if (branch.continuesParent) continue;
      const double length = std::array{0.0, 11.08 + 12.39 + 7.16, 12.39 + 7.16, 7.16}[branch.level] * 0.3;
      chain.emplace(chain.begin(), skeleton.rings[branch.firstRing].centre * 0.3, std::sqrt(length));
    }
    return chain;
  };
  const auto expectChain = [&](const Mesh& mesh, size_t vertex, uint32_t branch) {
    const std::vector<vec4> chain = chainOf(branch);
    ASSERT_LT(glm::distance(mesh.branchPivots.at(vertex), chain[0]), 1e-5) << branch;
    ASSERT_LT(glm::distance(mesh.twigPivots.at(vertex), chain[1]), 1e-5) << branch;
  };
  size_t vertex = 0;
  for (uint32_t i = 0; i < skeleton.branches.size(); ++i) {
    const size_t count = skeleton.branches[i].ringCount * (static_cast<size_t>(skeleton.branches[i].sides) + 1);
    expectChain(level.bark, vertex, i);
    expectChain(level.bark, (vertex += count) - 1, i);
  }
  for (size_t i = 0; i < level.leaves.positions.size(); i += 7) {
    expectChain(level.leaves, i, skeleton.leaves[i / 8].branch);
  }
}

TEST(Pivots, ALeafHasThoseOfTheProductionWoodThatItSitsOn) {
  const TreeLevel level = grown(produced(presetOptions("Beech Sapling"))).mesh();
  const Mesh& leaves = level.leaves;
  for (size_t i = 0; i < leaves.positions.size(); i += 12) {
    Mesh twig{.positions = level.bark.positions};
    for (const uint32_t index : level.bark.indices) {
      if (level.bark.branchPivots[index] == leaves.branchPivots[i] &&
          level.bark.twigPivots[index] == leaves.twigPivots[i]) {
        twig.indices.push_back(index);
      }
    }
    ASSERT_LT(distanceToMesh((leaves.positions[i + 1] + leaves.positions[i + 2]) / 2.0F, twig), 0.01) << i;
  }
}

TEST(Pivots, TwigsAreLessStiffThanTheirBranchesAtEveryLevel) {
  const TreeGenerator generator = grown(produced(presetOptions("Ash Medium")));
  for (const TreeLevel& level : generator.meshLevels(generator.forestDetails())) {
    for (const Mesh* mesh : {&level.bark, &level.leaves}) {
      ASSERT_EQ(mesh->branchPivots.size(), mesh->positions.size());
      ASSERT_EQ(mesh->twigPivots.size(), mesh->positions.size());
      for (size_t i = 0; i < mesh->positions.size(); ++i) {
        ASSERT_TRUE(mesh->twigPivots[i].w == kRigid || mesh->twigPivots[i].w < mesh->branchPivots[i].w);
      }
    }
  }
}

TEST(CloseBark, GainsSidesUntilNoFacetCutsDeeperThanItsTolerance) {
  TreeOptions options = column();
  options.barkDetail.rootFlare = 1;
  const TreeGenerator generator = grown(options);
  const auto cutBy = [&](double tolerance) {
    const size_t sides = radiiAt(generator.mesh({.facetTolerance = tolerance}).bark, 0).size() - 1;
    return 0.3 * (1 - std::cos(std::numbers::pi / static_cast<double>(sides)));
  };
  EXPECT_GT(cutBy(0), 0.0006);
  EXPECT_LE(cutBy(0.0005), 0.0005);
  EXPECT_GT(cutBy(0.0005), 0.00045);
}

TEST(Gnarl, ABoleWandersAndSwellsByLessThanItsSettingSays) {
  TreeOptions options = column();
  options.barkDetail = {.rootFlare = 1, .gnarl = 0.3};
  const Mesh bark = grown(options).mesh().bark;
  expectSound(bark);
  expectOutwardFaces(bark);
  float furthest = 0;
  for (const vec3& p : bark.positions) {
    if (p.y < 9.5F) furthest = std::max(furthest, std::abs(glm::length(vec2(p.x, p.z)) - 0.3F));
  }
  EXPECT_GT(furthest, 0.03F);
  EXPECT_LT(furthest, 0.3F * 0.3F * 2);
}

TEST(WideVectors, GiveTheSameBitsAsTheBaseline) {
  for (const std::string_view name : ezTreePresetNames()) {
    const TreeLevel wide = grown(presetOptions(name)).mesh();
    allowsWideVectors = false;
    const TreeLevel plain = grown(presetOptions(name)).mesh();
    allowsWideVectors = true;
    EXPECT_TRUE(wide.bark.positions == plain.bark.positions && wide.bark.normals == plain.bark.normals) << name;
    EXPECT_TRUE(wide.leaves.positions == plain.leaves.positions && wide.leaves.normals == plain.leaves.normals) << name;
  }
}

}  // namespace
}  // namespace sylva
