// From radiance to what a display is given: metering, tone curves, grading and the lens's fall-off.
#ifndef SYLVA_SHADING_FILM_H
#define SYLVA_SHADING_FILM_H

#include "core/shading/shared.h"

BEGIN_SHARED

/// `Tonemapper`'s values, but for the linear one.
const uint kToneReinhard = 1;
const uint kToneFilmic = 2;
const uint kToneAces = 3;
const uint kToneAgx = 4;

struct Film {
  uint tonemapper;
  /// What the curve's result is multiplied by, so that the white point gives 1.
  float whiteGain;
  float white;
  float brightness;
  float contrast;
  float saturation;
  /// The least and the most stops that metering may add.
  vec2 meterRange;
  /// Multiplies the light.
  vec3 balance;
  /// The shares of a shade's stops, and of a highlight's, that are made up for.
  vec2 localExposure;
};

/// What radiance is multiplied by at an exposure of 1. It puts sunlit leaves near middle grey.
const float kDaylightExposure = 1.5F;

/// The meter reads this many places along each side of the picture.
const int kMeterSide = 64;

/// One reading at `uv`, and its weight. The root lets neither the sun nor a black corner rule the mean.
SHARED vec2 meterReading(vec3 radiance, vec2 uv) {
  vec2 off = uv - vec2(0.5F, 0.55F);
  return vec2(sqrt(clamp(luminance(radiance), 0.0F, 200.0F)), 1.0F) * exp(-4.0F * dot(off, off));
}

/// The stops that the sum of the readings asks for. Like an eye, it makes up for only most of a shade, and lets a wide
/// sky be bright.
SHARED float meteredStops(Film film, vec2 readings) {
  const float kDaylightMean = 0.15F;
  float lacking = log2(kDaylightMean) - 2.0F * log2(max(readings.x / readings.y, 1e-6F));
  return clamp(lacking - 0.3F * clamp(lacking, 0.0F, 4.0F) - 0.6F * clamp(lacking, -2.0F, 0.0F), film.meterRange.x,
               film.meterRange.y);
}

SHARED vec3 encodeSrgb(vec3 linear) {
  vec3 curved = 1.055F * pow(max(linear, 0.0F), vec3(1.0F / 2.4F)) - 0.055F;
  return mix(linear * 12.92F, curved, step(0.0031308F, linear));
}

/// Hable's curve, with Godot's constants.
SHARED vec3 filmicCurve(vec3 light) {
  vec3 x = 2.0F * light;
  return (x * (0.22F * x + 0.03F) + 0.002F) / (x * (0.22F * x + 0.3F) + 0.06F) - 0.01F / 0.3F;
}

/// Hill's fit to the ACES reference and display transforms, with Godot's gain.
SHARED vec3 acesCurve(vec3 light) {
  const mat3 kIn = mat3(0.59719F, 0.076F, 0.0284F, 0.35458F, 0.90834F, 0.13383F, 0.04823F, 0.01566F, 0.83777F);
  const mat3 kOut =
      mat3(1.60475F, -0.10208F, -0.00327F, -0.53108F, 1.10813F, -0.07276F, -0.07367F, -0.00605F, 1.07602F);
  vec3 x = kIn * (1.8F * light);
  return kOut * ((x * (x + 0.0245786F) - 0.000090537F) / (x * (0.983729F * x + 0.432951F) + 0.238081F));
}

/// Blender's AgX, by Godot 4.4's fit. Bright colours run to white, as on film.
SHARED vec3 agxCurve(vec3 light) {
  const mat3 kInset =
      mat3(0.5449081F, 0.1404401F, 0.0888274F, 0.3737795F, 0.7541096F, 0.1788771F, 0.081385F, 0.1054336F, 0.73225F);
  const mat3 kOutset = mat3(1.964551F, -0.2993224F, -0.1643683F, -0.8558585F, 1.3264511F, -0.2382246F, -0.1088671F,
                            -0.027084F, 1.4026653F);
  const float kDarkestStop = -12.47393F;
  const float kStops = 16.5F;
  vec3 x = clamp((log2(max(kInset * light, 1e-10F)) - kDarkestStop) / kStops, 0.0F, 1.0F);
  vec3 curve = x * (0.021F + x * (4.0111F + x * (-25.682F + x * (70.359F + x * (-74.778F + x * 27.069F)))));
  return kOutset * pow(max(curve, 0.0F), vec3(2.4F));
}

/// From exposed light to the display's linear light, which may lie outside 0..1.
SHARED vec3 toneCurve(Film film, vec3 light) {
  vec3 curved = light;
  if (film.tonemapper == kToneReinhard) curved = light * (1.0F + light / (film.white * film.white)) / (1.0F + light);
  if (film.tonemapper == kToneFilmic) curved = filmicCurve(light);
  if (film.tonemapper == kToneAces) curved = acesCurve(light);
  if (film.tonemapper == kToneAgx) curved = agxCurve(light);
  return curved * film.whiteGain;
}

/// Of encoded values. Contrast is the slope at one half, and eases off so that it crushes neither end.
SHARED vec3 adjusted(Film film, vec3 shown) {
  vec3 x = min(shown * film.brightness, 1.0F);
  vec3 inward = max(2.0F * min(x, 1.0F - x), 1e-9F);
  vec3 fromEnd = 0.5F * pow(inward, 1.0F + (film.contrast - 1.0F) * sqrt(inward));
  x = mix(fromEnd, 1.0F - fromEnd, step(0.5F, x));
  return clamp(mix(vec3(luminance(x)), x, film.saturation), 0.0F, 1.0F);
}

/// From exposed light to sRGB, before any colour table.
SHARED vec3 developed(Film film, vec3 light) {
  return adjusted(film, encodeSrgb(clamp(toneCurve(film, min(light, 1e8F) * film.balance), 0.0F, 1.0F)));
}

/// The share of light that reaches `uv`: 1 less `intensity` in the corners. With a roundness of 0 it follows the frame.
SHARED float vignetteAt(vec2 uv, float aspect, float intensity, float roundness) {
  vec2 corner = vec2(mix(1.0F, aspect, roundness), 1.0F);
  vec2 off = (2.0F * uv - 1.0F) * corner;
  return 1.0F - intensity * smoothstep(0.2F, 1.0F, length(off) / length(corner));
}

END_SHARED

#endif
