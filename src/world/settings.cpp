#include "world/settings.h"

#include <array>
#include <cmath>

namespace sylva {
namespace {

constexpr std::array<std::string_view, 2> kTonemappers{"linear", "agx"};
constexpr std::array<std::string_view, 4> kQualities{"low", "medium", "high", "ultra"};

}  // namespace

FieldTable fieldsOf(Environment& environment) {
  Environment& e = environment;
  return {
      {"sun_elevation", &e.sunElevation, "The sun's height above the horizon, in degrees.", {-10, 90}},
      {"sun_azimuth", &e.sunAzimuth, "The sun's bearing in degrees: 0 is north (-Z), 90 east (+X).", {-360, 360}},
      {"sun_energy", &e.sunEnergy, "Scales the sun, and the sky that it lights.", {0, 16}},
      {"ambient_light_energy", &e.ambientLightEnergy, "Scales the light that is not direct sunlight.", {0, 16}},
      {"fog_density", &e.fogDensity, "The share of light that the air scatters in each metre.", {0, 1}},
      {"wind_strength", &e.windStrength, "0 is still air, 1 a fresh breeze.", {0, 4}},
      {"wind_direction", &e.windDirection, "The bearing that the wind blows towards, in degrees.", {-360, 360}},
      {"tonemap_mode", choiceOf(e.tonemapMode, kTonemappers), "The curve from light to the display."},
      {"tonemap_exposure", &e.tonemapExposure, "Multiplies the light before that curve.", {0, 1000}},
  };
}

FieldTable fieldsOf(RenderSettings& settings) {
  RenderSettings& s = settings;
  return {
      {"quality", choiceOf(s.quality, kQualities), "The tier of detail and shadow resolution."},
      {"rasterizer", choiceOf(s.rasterizer, kRasterizerNames), "What draws triangles; auto suits the device."},
      {"force_level",
       &s.forceLevel,
       "Draws trees at this level, or at their last if they have fewer; -1 picks by distance.",
       {-1, 7}},
      {"culling", &s.culling, "Skip what is hidden or out of view. The picture is the same either way."},
      {"use_taa", &s.useTaa, "Temporal antialiasing."},
  };
}

vec3 directionOf(float bearing, float elevation) {
  const float level = std::cos(toRadians(elevation));
  return {level * std::sin(toRadians(bearing)), std::sin(toRadians(elevation)), -level * std::cos(toRadians(bearing))};
}

}  // namespace sylva
