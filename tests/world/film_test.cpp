#include <gtest/gtest.h>

#include "world/film_exposure.h"
#include "world/shots.h"

namespace sylva::shading {
namespace {

vec3 curved(Tonemapper tonemapper, const vec3& light, float white = 0) {
  return toneCurve(filmOf({.tonemapper = tonemapper, .white = white}), light);
}

// The expected values are Godot 4.4's formulas, worked in double precision.
TEST(ToneCurve, EachHasItsPublishedValues) {
  struct Case {
    Tonemapper tonemapper;
    float white;
    vec3 light;
    vec3 shown;
  };
  const std::vector<Case> cases{
      {Tonemapper::Linear, 0, {1, 0.5F, 0.1F}, {1, 0.5F, 0.1F}},
      {Tonemapper::Reinhard, 4, {0.18F, 0.18F, 0.18F}, {0.1543F, 0.1543F, 0.1543F}},
      {Tonemapper::Reinhard, 4, {1, 0.5F, 0.1F}, {0.5312F, 0.3438F, 0.09148F}},
      {Tonemapper::Reinhard, 4, {2, 3, 1.5F}, {0.75F, 0.8906F, 0.6562F}},
      {Tonemapper::Filmic, 6, {0.18F, 0.18F, 0.18F}, {0.2025F, 0.2025F, 0.2025F}},
      {Tonemapper::Filmic, 6, {1, 0.5F, 0.1F}, {0.6622F, 0.4593F, 0.1112F}},
      {Tonemapper::Filmic, 6, {2, 3, 1.5F}, {0.8343F, 0.9104F, 0.7688F}},
      {Tonemapper::Aces, 6, {0.18F, 0.18F, 0.18F}, {0.2398F, 0.2398F, 0.2398F}},
      {Tonemapper::Aces, 6, {1, 0.5F, 0.1F}, {0.8362F, 0.6092F, 0.209F}},
      {Tonemapper::Aces, 6, {2, 3, 1.5F}, {0.9273F, 0.9587F, 0.8935F}},
      {Tonemapper::Agx, 0, {0.18F, 0.18F, 0.18F}, {0.1792F, 0.1792F, 0.1792F}},
      {Tonemapper::Agx, 0, {1, 0.5F, 0.1F}, {0.5767F, 0.3781F, 0.1594F}},
      {Tonemapper::Agx, 0, {2, 3, 1.5F}, {0.7225F, 0.7758F, 0.6635F}},
  };
  for (const Case& known : cases) {
    EXPECT_LT(distance(curved(known.tonemapper, known.light, known.white), known.shown), 4e-3F * length(known.shown))
        << static_cast<int>(known.tonemapper) << " at " << known.light.g;
  }
}

TEST(ToneCurve, EachRisesFromBlackAndReachesOneAtItsWhitePoint) {
  for (int mode = 0; mode < 5; ++mode) {
    const auto tonemapper = static_cast<Tonemapper>(mode);
    EXPECT_NEAR(curved(tonemapper, vec3(3), 3).g, 1, 1e-5F);
    const Film film = filmOf({.tonemapper = tonemapper});
    EXPECT_LT(developed(film, vec3(0)).g, 1e-4F);
    EXPECT_NEAR(developed(film, vec3(1e20F)).g, 1, 1e-4F);
    for (int stop = -24; stop < 0; ++stop) {
      const float light = film.white * std::exp2(stop / 4.0F);
      EXPECT_LT(developed(film, vec3(light)).g, developed(film, vec3(1.18F * light)).g) << mode;
    }
  }
}

TEST(Adjustments, EachDoesWhatItsNameSaysAndContrastClipsNothing) {
  const vec3 colour(0.2F, 0.4F, 0.1F);
  EXPECT_LT(distance(adjusted(filmOf({}), colour), colour), 1e-6F);
  EXPECT_LT(distance(adjusted(filmOf({.brightness = 2}), colour), 2.0F * colour), 1e-6F);
  EXPECT_LT(distance(adjusted(filmOf({.adjusted = false, .brightness = 2}), colour), colour), 1e-6F);
  EXPECT_LT(distance(adjusted(filmOf({.saturation = 0}), colour), vec3(0.33582F)), 1e-5F);
  const auto contrasted = [](float contrast, float value) {
    return adjusted(filmOf({.contrast = contrast}), vec3(value)).x;
  };
  EXPECT_NEAR(contrasted(2, 0.125F), 0.0625F, 1e-6F);
  EXPECT_NEAR(contrasted(2, 0.875F), 0.9375F, 1e-6F);
  EXPECT_NEAR(contrasted(2, 0.501F) - contrasted(2, 0.499F), 0.004F, 1e-4F);
  for (int i = 0; i < 255; ++i) EXPECT_LT(contrasted(8, i / 255.0F), contrasted(8, (i + 1) / 255.0F)) << i;
}

TEST(Meter, MakesUpForMostOfAShadeAndAllOfAGlare) {
  const auto stopsFor = [](float radiance, const Response& response = {}) {
    return meteredStops(filmOf(response), meterReading(vec3(radiance), vec2(0.3F)));
  };
  EXPECT_NEAR(stopsFor(0.01F) - stopsFor(0.02F), 0.7F, 1e-3F);
  EXPECT_NEAR(stopsFor(2) - stopsFor(4), 1, 1e-3F);
  EXPECT_EQ(stopsFor(0, {.mostStops = 3}), 3);
}

TEST(FilmExposure, FollowsAStepSmoothlyAndAlikeFromAnyFirstFrame) {
  int readings = 0;
  const auto meter = [&](double seconds) { return ++readings, seconds < 5 ? 0.0F : 2.0F; };
  FilmExposure whole(meter, 1.5F);
  std::vector<float> stops(300);
  for (int frame = 0; frame < 300; ++frame) stops[frame] = whole.stopsAt(frame / 30.0);
  EXPECT_EQ(readings, 18);
  EXPECT_EQ(stops.front(), 0);
  EXPECT_FLOAT_EQ(stops.back(), 2);
  for (int frame = 1; frame < 300; ++frame) EXPECT_LT(std::abs(stops[frame] - stops[frame - 1]), 0.08F);
  EXPECT_EQ(FilmExposure(meter, 1.5F).stopsAt(151 / 30.0), stops[151]);
}

TEST(Lens, ShotsTakeTheScenesUnlessTheyHaveTheirOwnAndAFlightPullsFocus) {
  Scene scene;
  scene.camera.effects.vignetteIntensity = 0.3F;
  scene.camera.focus = {.farEnabled = true, .farDistance = 30};
  const Viewpoint close{.focus = {.farEnabled = true, .farDistance = 10}};
  scene.shots = {{"plain"}, {"close", close}};
  EXPECT_EQ(findShot(scene, "plain").focus.farDistance, 30);
  EXPECT_EQ(findShot(scene, "close").focus.farDistance, 10);
  EXPECT_EQ(findShot(scene, "close").effects.vignetteIntensity, 0.3F);

  scene.flight.keys = {{0}, {2, close}};
  const Ground ground{32, {2, 2}};
  EXPECT_FLOAT_EQ(flightCamera(scene, ground, 1).focus.farDistance, 15);
  scene.camera.focus = {};
  EXPECT_FLOAT_EQ(flightCamera(scene, ground, 1).focus.amount, 0.05F);
  EXPECT_EQ(flightCamera(scene, ground, 1).effects.vignetteIntensity, 0.3F);
}

}  // namespace
}  // namespace sylva::shading
