#include <gtest/gtest.h>

#include <algorithm>

#include "core/mesh.h"
#include "core/noise.h"
#include "core/shading/material.h"
#include "world/wind.h"

namespace sylva::shading {
namespace {

/// The light that leaves towards a viewer when every direction is 1 bright.
vec3 inWhiteFurnace(const SurfacePoint& surface, float viewCosine) {
  constexpr int kDirections = 40000;
  const vec3 toViewer(std::sqrt(1 - viewCosine * viewCosine), viewCosine, 0);
  glm::dvec3 sum(0);
  for (int i = 0; i < kDirections; ++i) {
    const double y = 1 - (2.0 * i + 1) / kDirections;
    const double radius = std::sqrt(1 - y * y);
    sum += scatter(surface, toViewer, vec3(radius * std::cos(2.399963 * i), y, radius * std::sin(2.399963 * i)));
  }
  return vec3(sum * (4.0 * kPi / kDirections));
}

TEST(Material, AWhiteSurfaceGivesBackWhatItGets) {
  for (const float roughness : {0.35F, 0.5F, 0.7F, 1.0F}) {
    for (const float cosine : {0.1F, 0.3F, 0.6F, 1.0F}) {
      EXPECT_NEAR(inWhiteFurnace({vec3(1), {0, 1, 0}, roughness, 0}, cosine).g, 1, 0.02) << roughness << " " << cosine;
      EXPECT_NEAR(inWhiteFurnace({vec3(0.6F), {0, 1, 0}, roughness, 1}, cosine).g, 1, 0.02);
    }
  }
}

TEST(Material, SoftLightAgreesWithItsIntegral) {
  const SurfacePoint leaf{{0.06F, 0.11F, 0.03F}, {0, 1, 0}, 0.55F, 1};
  const vec3 soft = scatterAmbient(leaf, {0.8F, 0.6F, 0}, vec3(1), vec3(1), vec3(1));
  EXPECT_LT(glm::distance(soft, inWhiteFurnace(leaf, 0.6F)), 0.015F);
}

TEST(Wind, NothingMovesPastItsReachAndFeetStayPut) {
  Random random(1);
  const auto anywhere = [&](float reach) {
    return vec3{random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
  };
  float nearest = 0;
  for (int i = 0; i < 50000; ++i) {
    const Wind wind{{0.6F, 0.8F}, random.between(0.1F, 4), random.between(0, 100)};
    const vec3 foot = anywhere(99);
    const Breeze breeze = breezeAt(wind, foot, {0, 0.6F, 0, 0.8F}, random.between(0.3F, 40));
    const vec4 branch(0, random.between(0, breeze.height), 0, random.between(0.3F, 3));
    const vec4 twig(vec3(branch) + anywhere(4), i % 2 == 0 ? kRigid : random.between(0.3F, 2));
    const TreePoint tip{vec3(twig) + anywhere(2), branch, twig, 1};
    nearest = std::max(nearest, distance(swayTree(breeze, tip), tip.position) / (treeReach(tip) * wind.strength));
    const vec3 blade = anywhere(1);
    ASSERT_LE(length(bladeSway(wind, foot, blade, 1, random.unit())), bladeReach(length(blade)) * wind.strength);
    ASSERT_EQ(swayTree(breeze, {vec3(0), vec4(kRigid), vec4(kRigid), 0}), vec3(0));
    ASSERT_EQ(bladeSway(wind, foot, vec3(0), 1, 0), vec3(0));
  }
  EXPECT_LE(nearest, 1);
  EXPECT_GT(nearest, 0.6F);
}

TEST(Wind, BranchesKeepTheirLengthAndTheirTwigs) {
  // A 9 m branch from 8 m up, with a 2.25 m twig from its middle.
  const vec4 branch(0, 8, 0, 3);
  const vec3 outwards(0, 0.6F, 0.8F);
  const vec4 twig(vec3(branch) + 4.5F * outwards, 1.5F);
  float branchTurn = 0;
  float twigTurn = 0;
  for (int step = 0; step < 200; ++step) {
    const Breeze breeze = breezeAt({{1, 0}, 2, 0.1F * step}, vec3(0), {0, 0, 0, 1}, 20);
    const auto onBranch = [&](float t) {
      return swayTree(breeze, {vec3(branch) + 9 * t * outwards, branch, vec4(kRigid), 0});
    };
    const auto onTwig = [&](float t) { return swayTree(breeze, {vec3(twig) + 2.25F * t * outwards, branch, twig, 0}); };
    vec2 lengths(0);
    for (int i = 0; i < 20; ++i) {
      const vec2 t = vec2(i, i + 1) / 20.0F;
      lengths += vec2(distance(onBranch(t.x), onBranch(t.y)), distance(onTwig(t.x), onTwig(t.y)));
    }
    ASSERT_NEAR(lengths.x / 9, 1, 0.005);
    ASSERT_NEAR(lengths.y / 2.25F, 1, 0.01);
    ASSERT_LT(distance(onTwig(0), onBranch(0.5F)), 1e-5F);
    ASSERT_LT(distance(onBranch(0), swayTree(breeze, {vec3(branch), vec4(kRigid), vec4(kRigid), 0})), 1e-5F);
    branchTurn = std::max(branchTurn, distance(normalize(onBranch(1) - onBranch(0)), outwards));
    twigTurn = std::max(twigTurn, distance(normalize(onTwig(1) - onTwig(0)), outwards));
  }
  EXPECT_GT(branchTurn, 0.03F);
  EXPECT_GT(twigTurn, 1.5F * branchTurn);
}

TEST(Wind, ATallTrunkSwingsVisiblyAndOutOfStepWithItsNeighbour) {
  const auto topAt = [](float x, float time) {
    const Breeze breeze = breezeAt({{1, 0}, 0.5F, time}, {x, 0, 0}, {0, 0, 0, 1}, 25);
    return swayTree(breeze, {{0, 25, 0}, vec4(kRigid), vec4(kRigid), 0}).x;
  };
  vec2 range(1, -1);
  float apart = 0;
  for (int tenth = 0; tenth < 200; ++tenth) {
    const float top = topAt(0, 0.1F * tenth);
    range = {std::min(range.x, top), std::max(range.y, top)};
    apart = std::max(apart, std::abs(top - topAt(2, 0.1F * tenth)));
  }
  EXPECT_LT(range.x, -0.1F);
  EXPECT_NEAR(range.y, 0.45F, 0.15F);
  EXPECT_GT(apart, 0.3F);
}

TEST(Wind, AGustArrivesLaterDownwind) {
  const auto whenStrongest = [](float x) {
    std::vector<float> gusts(80);
    for (int step = 0; step < 80; ++step) gusts[step] = gustAt({{1, 0}, 1, 0.1F * step}, {x, 0});
    return std::ranges::max_element(gusts) - gusts.begin();
  };
  EXPECT_GT(whenStrongest(52), whenStrongest(44) + 8);
}

}  // namespace
}  // namespace sylva::shading
