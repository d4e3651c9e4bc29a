#include <gtest/gtest.h>

#include "core/noise.h"
#include "core/shading/material.h"
#include "world/sky.h"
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
  float nearest = 0;
  for (int i = 0; i < 50000; ++i) {
    const Wind wind{{0.6F, 0.8F}, random.between(0.1F, 4), random.between(0, 100)};
    const float height = random.between(0.3F, 40);
    const vec2 foot{random.between(-99, 99), random.between(-99, 99)};
    const SwayPoint tip{foot, height, {random.between(-5, 5), height, random.between(-5, 5)}, 1, random.unit(), 1};
    const float share = glm::length(treeSway(wind, tip)) / treeReach(wind, height);
    nearest = std::max(nearest, share);
    ASSERT_LE(share, 1);
    ASSERT_LE(glm::length(bladeSway(wind, tip)), bladeReach(wind, height));
    ASSERT_EQ(treeSway(wind, {foot, height}), vec3(0));
    ASSERT_EQ(bladeSway(wind, {foot, height}), vec3(0));
  }
  EXPECT_GT(nearest, 0.75F);
}

TEST(Sky, NoonIsWhiteAndALowSunIsWarmUnderABlueSky) {
  EXPECT_LT(glm::distance(computeSky({.sunElevation = 90}).sunIrradiance, vec3(kNoonIrradiance)), 0.01F);
  const Sky morning = computeSky({.sunElevation = 21});
  EXPECT_GT(morning.sunIrradiance.r, 1.2F * morning.sunIrradiance.b);
  EXPECT_GT(morning.meanRadiance.b, 1.5F * morning.meanRadiance.r);
  // On a clear morning the sky gives level ground a tenth to a fifth of what the sun gives a surface that faces it.
  EXPECT_NEAR(kPi * morning.meanRadiance.g / morning.sunIrradiance.g, 0.15F, 0.05F);
  EXPECT_EQ(computeSky({.sunElevation = -5}).sunIrradiance, vec3(0));
}

}  // namespace
}  // namespace sylva::shading
