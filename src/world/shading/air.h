// What lies between the camera and the forest: haze, which reaches to the horizon, and mist, which lies on the ground
// near by.
#ifndef SYLVA_SHADING_AIR_H
#define SYLVA_SHADING_AIR_H

#include "world/shading/noise.h"
#include "world/wind.h"

BEGIN_SHARED

/// `Environment`'s `fog` and `volumetricFog`. A density is 0 where its fog is off.
struct Air {
  float hazeDensity;
  float mistDensity;
  float shadeDensity;
  vec3 mistAlbedo;
  vec3 mistEmission;
  float mistHeight;
  float mistLength;
  float anisotropy;
  float ambientInject;
  float skyAffect;
  float noiseScale;
  float noiseStrength;
};

/// The haze thins by a factor of e in this many metres of height.
const float kHazeHeight = 350.0F;
/// Its extinction, against the middle of the spectrum's: fine drops and the air itself stop blue more than red.
CONSTANT vec3 kHazeColour = vec3(0.72F, 1.0F, 1.5F);
/// How far away the sky is taken to be.
const float kSkyRange = 1e5F;

SHARED float henyeyGreenstein(float cosine, float g) {
  float spread = 1.0F + g * g - 2.0F * g * cosine;
  return (1.0F - g * g) / (4.0F * kPi * spread * sqrt(spread));
}

SHARED float hazeDensityAt(Air air, float y) { return air.hazeDensity * exp(min(-y / kHazeHeight, 2.0F)); }

/// The share of light that crosses `range` metres of haze, along a ray that starts at height `y` and rises by `slope`.
SHARED vec3 throughHaze(Air air, float y, float slope, float range) {
  float rise = clamp(slope * range / kHazeHeight, -20.0F, 1e4F);
  float mean = abs(rise) < 1e-2F ? 1.0F - 0.5F * rise : (1.0F - exp(-rise)) / rise;
  return exp(kHazeColour * (-hazeDensityAt(air, y) * range * mean));
}

/// The radiance of a thick haze. `cosine` is between the view and the sun, and `ambient` is the mean radiance from all
/// else. The forward glow comes from large drops, which have no colour of their own.
SHARED vec3 hazeLight(float cosine, vec3 sun, vec3 ambient) {
  return sun * (0.25F * henyeyGreenstein(cosine, 0.7F) / kHazeColour + 0.45F / (4.0F * kPi)) + 0.9F * ambient;
}

/// Mist lingers where the sun has not burnt it off, which is behind the crowns. This is the place whose
/// `Ground::sites.x` tells whether a point is.
SHARED vec2 shelterOf(vec3 point, float above, vec3 toSun) {
  const float kCrownHeight = 12.0F;
  return vec2(point.x, point.z) + vec2(toSun.x, toSun.z) * (max(kCrownHeight - above, 0.0F) / max(toSun.y, 0.3F));
}

/// At a point `above` the ground and `range` from the camera. It thins out before its length ends, so no edge shows.
SHARED float mistDensityAt(Air air, Wind wind, vec3 point, float above, float range, float shade) {
  float lingering = smoothstep(0.25F, 0.8F, shade) * (1.0F - smoothstep(9.0F, 18.0F, above));
  float density = (air.mistDensity + air.shadeDensity * lingering) * exp(-max(above, 0.0F) / air.mistHeight) *
                  (1.0F - smoothstep(0.5F * air.mistLength, air.mistLength, range));
  if (density == 0.0F) return density;
  const float kDriftSpeed = 1.5F;
  vec3 place = (point - vec3(wind.direction.x, 0, wind.direction.y) * (kDriftSpeed * wind.strength * wind.time)) /
               air.noiseScale;
  float noise = 0.65F * valueNoise(place) + 0.35F * valueNoise(place * 2.7F);
  return density * (1.0F + air.noiseStrength * (2.0F * noise - 1.0F));
}

SHARED vec3 mistLight(Air air, float cosine, vec3 sun, vec3 ambient) {
  return air.mistAlbedo * (sun * henyeyGreenstein(cosine, air.anisotropy) + ambient * air.ambientInject) +
         air.mistEmission;
}

END_SHARED

#endif
