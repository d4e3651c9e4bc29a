#pragma once

#include <string>

#include "core/fields.h"
#include "world/shading/film.h"

namespace sylva {

/// The camera's near plane, in metres.
inline constexpr float kNear = 0.05F;

/// Blur starts at each distance, and is full a transition further from the focus.
struct DepthOfField {
  bool farEnabled = false;
  float farDistance = 10;
  float farTransition = 5;
  bool nearEnabled = false;
  float nearDistance = 2;
  float nearTransition = 1;
  float amount = 0.1F;

  [[nodiscard]] bool isOn() const { return farEnabled || nearEnabled; }
  bool operator==(const DepthOfField&) const = default;
};

/// The marks that a lens and a film leave.
struct FilmEffects {
  float vignetteIntensity = 0;
  float vignetteRoundness = 1;
  float grainIntensity = 0;
  float grainSize = 1.5F;
  float aberration = 0;

  bool operator==(const FilmEffects&) const = default;
};

/// A place to look from, in world metres.
struct Camera {
  vec3 position{0, 1.7F, 20};
  vec3 target{0, 5, 0};
  /// Vertical, in degrees.
  float fov = 55;
  /// In stops, on top of the environment's exposure.
  float exposure = 0;
  DepthOfField focus;
  FilmEffects effects;

  bool operator==(const Camera&) const = default;
};

enum class Tonemapper { Linear, Reinhard, Filmic, Aces, Agx };
enum class GlowQuality { Standard, High, Auto };

struct Glow {
  bool enabled = true;
  GlowQuality quality = GlowQuality::Auto;
  float intensity = 0.04F;
  float strength = 0.8F;
  float threshold = 0;
  /// A picture's file; empty for a clean lens.
  std::string map;
  float mapStrength = 0.8F;

  bool operator==(const Glow&) const = default;
};

/// How light becomes a picture.
struct Response {
  bool autoExposure = true;
  float autoExposureSpeed = 1.5F;
  float leastStops = -12;
  float mostStops = 8;
  float localShade = 0;
  float localHighlights = 0;
  Tonemapper tonemapper = Tonemapper::Agx;
  float exposure = 1;
  /// With 0, the curve's own.
  float white = 0;
  Glow glow;
  bool adjusted = true;
  float warmth = 0;
  float brightness = 1;
  float contrast = 1;
  float saturation = 1;
  /// A `.cube` file; empty for none.
  std::string colourTable;

  bool operator==(const Response&) const = default;
};

FieldTable fieldsOf(DepthOfField& focus);
FieldTable fieldsOf(FilmEffects& effects);
FieldTable fieldsOf(Response& response);

shading::Film filmOf(const Response& response);

/// What radiance is multiplied by, before metering adds its stops.
float exposureOf(const Response& response, const Camera& camera);

/// A pull of focus. Blur that one end lacks comes in from the lens, or from infinity.
DepthOfField mixFocus(DepthOfField from, DepthOfField to, float share);

}  // namespace sylva
