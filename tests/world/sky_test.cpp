#include "world/sky.h"

#include <limits>

#include "core/colour.h"
#include "foliage/pack.h"
#include "support/errors.h"
#include "world/panorama.h"
#include "world/texels.h"

namespace sylva {
namespace {

using shading::luminance, shading::spiralDirection;

/// The cosine-weighted mean of the sky's upper half about a normal, by brute force.
vec3 skyAbout(const Sky& sky, const vec3& normal) {
  constexpr int kDirections = 20000;
  vec3 sum(0);
  for (int i = 0; i < kDirections; ++i) {
    const vec3 direction = spiralDirection(i, kDirections, vec2(0.5F));
    if (direction.y > 0) sum += sky.radianceFrom(direction) * std::max(glm::dot(direction, normal), 0.0F);
  }
  return sum * 4.0F / static_cast<float>(kDirections);
}

TEST(Atmosphere, NoonIsWhiteAndALowSunIsWarmUnderABlueSky) {
  EXPECT_LT(glm::distance(computeSky({.sunElevation = 90}).sunIrradiance, vec3(kNoonIrradiance)), 0.01F);
  const Sky morning = computeSky({.sunElevation = 21});
  EXPECT_GT(morning.sunIrradiance.r, 1.2F * morning.sunIrradiance.b);
  const vec3 onLevelGround = kPi * skyAbout(morning, {0, 1, 0});
  EXPECT_GT(onLevelGround.b, 1.5F * onLevelGround.r);
  // On a clear morning the sky gives level ground 8 to 20 % of what the sun gives a surface that faces it.
  EXPECT_NEAR(onLevelGround.g / morning.sunIrradiance.g, 0.14F, 0.06F);
  EXPECT_GT(morning.radianceFrom(directionOf(100, 30)).r, 3 * morning.radianceFrom(directionOf(280, 30)).r);
}

TEST(Atmosphere, TheSkyDimsSteadilyIntoTwilight) {
  float before = std::numeric_limits<float>::max();
  for (const float elevation : {60.0F, 20.0F, 5.0F, 0.0F, -3.0F, -6.0F, -10.0F}) {
    const Sky sky = computeSky({.sunElevation = elevation});
    const float light = luminance(skyAbout(sky, {0, 1, 0}));
    EXPECT_TRUE(light > 0 && light < before) << elevation;
    EXPECT_EQ(sky.sunIrradiance == vec3(0), elevation < 0) << elevation;
    before = light;
  }
}

TEST(Harmonics, SecondOrderLightIsConvolvedExactly) {
  // The cosine lobe keeps 1, 2/3 and 1/4 of the three orders.
  const vec3 axis = glm::normalize(vec3(1, 2, -3));
  const auto light = [&](const vec3& d, float first, float second) {
    const float cosine = glm::dot(d, axis);
    return 2 + first * cosine + second * (1.5F * cosine * cosine - 0.5F);
  };
  shading::Harmonics sum{vec3(0), glm::mat3(0), glm::mat3(0), vec3(0), vec3(0)};
  for (int i = 0; i < 4000; ++i) {
    const vec3 direction = spiralDirection(i, 4000, vec2(0.5F));
    sum = withLight(sum, direction, vec3(light(direction, 1, 1) / 4000));
  }
  for (int i = 0; i < 20; ++i) {
    const vec3 normal = spiralDirection(i, 20, vec2(0.5F));
    EXPECT_NEAR(radianceAbout(sum, normal).g, light(normal, 2.0F / 3, 0.25F), 2e-3F);
  }
}

TEST(Harmonics, TheSkysAgreeWithItsIntegral) {
  const Sky sky = computeSky({.sunElevation = 30, .sunAzimuth = 70});
  const shading::Harmonics light = lightInTheOpen(sky, vec3(0));
  const float brightest = skyAbout(sky, directionOf(70, 40)).g;
  for (int i = 0; i < 12; ++i) {
    const vec3 normal = spiralDirection(i, 12, vec2(0.5F));
    EXPECT_NEAR(radianceAbout(light, normal).g, skyAbout(sky, normal).g, 0.05F * brightest) << i;
  }
}

TEST(Sky, AnEvenSkyOverWhiteGroundIsEvenAtEveryRoughness) {
  for (const vec4& texel : prefilterSky(computeSky({}, {64, 32, vec3(2)}), vec3(1))) ASSERT_NEAR(texel.g, 2, 0.02F);
}

TEST(Panorama, ItsSunIsTakenOutAndCountedOnce) {
  Image<vec3> picture(512, 256, vec3(0.3F));
  for (int i = 0; i < 4; ++i) picture.at(383 + i % 2, 63 + i / 2) = vec3(4e4F, 3e4F, 2e4F);
  const Sky sky = computeSky({.skyRotation = 30}, picture);
  EXPECT_LT(glm::distance(sky.toSun, directionOf(120, 45)), 1e-3F);
  EXPECT_LT(sky.radianceFrom(sky.toSun).r, 2);
  const vec3 whole = meanRadiance(sky.radiance) + sky.sunIrradiance / (4 * kPi);
  EXPECT_LT(glm::distance(whole, meanRadiance(picture)), 1e-4F);
}

TEST(Panorama, AnOvercastSkyHasNoSunAndIsNotMirrored) {
  Image<vec3> picture(64, 32, vec3(1));
  for (int y = 0; y < 32; ++y) picture.at(47, y) = picture.at(48, y) = vec3(3, 1, 1);
  const Sky sky = computeSky({.skyEnergy = 2}, picture);
  EXPECT_EQ(sky.sunIrradiance, vec3(0));
  EXPECT_LT(glm::distance(sky.radianceFrom({1, 0, 0}), vec3(6, 2, 2)), 1e-3F);
}

TEST(Panorama, BadValuesAreCleanedOrRefused) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  Image<vec3> picture(8, 4, vec3(2));
  picture.at(0, 0).g = kNan;
  picture.at(3, 1) = vec3(std::numeric_limits<float>::infinity());
  picture.at(5, 2).r = -1;
  Warnings warnings;
  cleanPanorama(picture, "a.exr", warnings);
  Image<vec3> clean(8, 4, vec3(2));
  clean.at(5, 2).r = 0;
  EXPECT_EQ(picture.pixels, clean.pixels);
  EXPECT_TRUE(test::mentions(warnings.at(0), {"a.exr", "2 pixels"}));

  const auto cleaning = [&](const Image<vec3>& bad) {
    return [&warnings, bad] {
      auto copy = bad;
      cleanPanorama(copy, "a.exr", warnings);
    };
  };
  EXPECT_TRUE(test::failsWith(cleaning({8, 4, vec3(kNan)}), {"a.exr", "not a number"}));
  EXPECT_TRUE(test::failsWith(cleaning({8, 4, vec3(-1)}), {"a.exr", "negative"}));
  EXPECT_TRUE(test::failsWith(cleaning({8, 4, vec3(0)}), {"a.exr", "black"}));
  EXPECT_TRUE(test::failsWith(cleaning({8, 8, vec3(1)}), {"a.exr", "8 x 8", "twice as wide"}));
}

TEST(Texels, APackedTextureReadsBackAsItWasPainted) {
  TextureSet set{{16, 16}, {16, 16}, {16, 16}};
  for (int i = 0; i < 256; ++i) {
    const int x = i % 16 * 16;
    set.colour.pixels[i] = Rgba8(x, 200, 255 - x, i);
    set.normal.pixels[i] = Rgba8(x, i, 255, 255);
    set.orm.pixels[i] = Rgba8(255 - x, x, 0, 100);
  }
  const PackedTexture packed = packTexture(set, TextureKind::Bark);
  for (int i = 0; i < 256; ++i) {
    const shading::Maps maps = mapsAt(packed, (vec2(ivec2(i % 16, i / 16)) + 0.5F) / 16.0F - 3.0F);
    const vec2 at = vec2(i % 16 * 16, i) / 255.0F;
    ASSERT_NEAR(linearToSrgb(maps.albedo.r), at.x, 0.03F);
    ASSERT_NEAR(maps.height, at.y, 0.03F);
    ASSERT_LT(glm::distance(maps.tilt, 2.0F * at - 1.0F), 0.06F);
    ASSERT_LT(glm::distance(vec3(maps.occlusion, maps.roughness, maps.translucency), vec3(1 - at.x, at.x, 0.39F)),
              0.05F);
  }
}

TEST(Clouds, HideMoreSkyAsTheirCoverRisesAndNeverTheSun) {
  const auto hiddenShare = [](float cover) {
    const Sky clear = computeSky({.cloudCover = 0});
    const Sky sky = computeSky({.cloudCover = cover});
    int hidden = 0;
    for (int i = 0; i < 2000; ++i) {
      const vec3 direction = directionOf(137.5F * static_cast<float>(i), 10 + static_cast<float>(i % 40));
      hidden += sky.radianceFrom(direction) != clear.radianceFrom(direction);
    }
    return static_cast<float>(hidden) / 2000;
  };
  EXPECT_EQ(hiddenShare(0), 0);
  EXPECT_GT(hiddenShare(0.35F), 0.15F);
  EXPECT_GT(hiddenShare(0.9F), hiddenShare(0.35F) + 0.2F);
  for (int seed = 0; seed < 40; ++seed) {
    const Sky sky =
        computeSky({.sunElevation = 2.0F * static_cast<float>(seed) + 3, .cloudCover = 1, .cloudSeed = seed});
    ASSERT_EQ(withClouds(sky.clouds, vec3(1), vec3(0), sky.toSun, 24, 0.5F), vec3(1)) << seed;
  }
}

TEST(Clouds, LightTheWorldAsTheyAreSeenAndShadeOnlyTheFarLand) {
  const Sky sky = computeSky({.cloudCover = 0.6F});
  vec3 seen(0);
  constexpr int kRays = 20000;
  for (int i = 0; i < kRays; ++i)
    seen += sky.radianceFrom(shading::spiralDirection(i, kRays, vec2(0.5F))) / float{kRays};
  EXPECT_NEAR(meanRadiance(sky.soft).g / seen.g, 1, 0.05F);
  EXPECT_GT(std::abs(meanRadiance(sky.radiance).r / seen.r - 1), 0.05F);

  vec2 darkest(1);
  for (int bearing = 0; bearing < 360; ++bearing) {
    const auto sunAt = [&](float range) { return sunPastClouds(sky.clouds, vec3(0), directionOf(bearing, 0) * range); };
    darkest = glm::min(darkest, {sunAt(290), sunAt(4000)});
  }
  EXPECT_EQ(darkest.x, 1);
  EXPECT_NEAR(darkest.y, 0.12F, 1e-3F);
}

TEST(Mist, AHighSunBurnsItOffInTheShadeToo) {
  const auto inShade = [](float elevation) { return airOf({.sunElevation = elevation}).shadeDensity; };
  EXPECT_EQ(inShade(21), VolumetricFog().shadeDensity);
  EXPECT_FLOAT_EQ(inShade(60) / inShade(21), 0.15F);
}

}  // namespace
}  // namespace sylva
