#pragma once

#include <array>

#include "core/fields.h"

namespace sylva {

/// A place to look from, in world metres.
struct Camera {
  vec3 position{0, 1.7F, 20};
  vec3 target{0, 5, 0};
  /// Vertical, in degrees.
  float fov = 55;
  /// In stops, on top of the environment's exposure.
  float exposure = 0;
};

enum class Tonemapper { Linear, Agx };

/// Sun, air and wind. Bearings are in degrees, clockwise seen from above: 0 is north (-Z) and 90 is east (+X).
struct Environment {
  float sunElevation = 21;
  float sunAzimuth = 100;
  float sunEnergy = 1;
  float ambientLightEnergy = 1;
  float fogDensity = 0.0004F;
  float windStrength = 0.5F;
  float windDirection = 60;
  Tonemapper tonemapMode = Tonemapper::Agx;
  float tonemapExposure = 1;
};

enum class Quality { Low, Medium, High, Ultra };
enum class Rasterizer { Auto, Hardware, Compute, Split };

inline constexpr std::array<std::string_view, 4> kRasterizerNames{"auto", "hardware", "compute", "split"};

struct RenderSettings {
  Quality quality = Quality::High;
  Rasterizer rasterizer = Rasterizer::Auto;
  int forceLevel = -1;
  bool culling = true;
  bool useTaa = true;
};

FieldTable fieldsOf(Environment& environment);
FieldTable fieldsOf(RenderSettings& settings);

/// The unit vector towards a bearing and an elevation, both in degrees.
vec3 directionOf(float bearing, float elevation);

}  // namespace sylva
