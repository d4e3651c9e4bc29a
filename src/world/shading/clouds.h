// Fair-weather cumulus, and its shadows on the far land. Lengths are in kilometres.
#ifndef SYLVA_SHADING_CLOUDS_H
#define SYLVA_SHADING_CLOUDS_H

#include "world/shading/air.h"

BEGIN_SHARED

/// Along a ray through the clouds, where they are seen directly.
const int kCloudSteps = 24;

struct Clouds {
  /// About the share of the land that they stand over.
  float cover;
  /// Where in their endless field the world's origin lies.
  vec2 shift;
  vec3 toSun;
  /// The sun's irradiance up there, and the clear sky's mean radiance.
  vec3 sun;
  vec3 sky;
};

const float kCloudBase = 1.7F;
const float kCloudDepth = 0.9F;

/// How far a ray from the ground goes before it is `height` above the curved Earth.
SHARED float rangeToHeight(float rise, float height) {
  const float kEarthRadius = 6360.0F;
  float flatRange = kEarthRadius * rise;
  return 2.0F * kEarthRadius * height / (sqrt(flatRange * flatRange + 2.0F * kEarthRadius * height) + flatRange);
}

/// Above 0 where there is a cloud, and 1 under the tallest. `off` is from the eye, for which they leave the sun clear.
SHARED float cloudMass(Clouds clouds, vec3 eye, vec3 off) {
  vec2 place = vec2(eye.x + off.x, eye.z + off.z) + clouds.shift;
  float field = 0.2F * valueNoise(place * 0.17F) + 0.48F * valueNoise(mat2(0.66F, 0.5F, -0.5F, 0.66F) * place) +
                0.32F * valueNoise(mat2(0.9F, -1.8F, 1.8F, 0.9F) * place);
  // They thin out so slowly that no hole shows.
  float gap = max(1.0F - length(off - clouds.toSun * max(dot(off, clouds.toSun), 0.0F)) / 2.6F, 0.0F);
  return min((field - mix(0.78F, 0.42F, sqrt(clouds.cover)) - 0.6F * gap * gap) * 4.0F, 1.0F);
}

/// Heaps upon heaps, about 0 on the whole.
SHARED float cloudBillows(vec3 place) {
  return 0.62F * abs(2.0F * valueNoise(place * 2.3F) - 1.0F) +
         0.3F * abs(2.0F * valueNoise(place * 5.9F + 9.0F) - 1.0F) - 0.34F;
}

/// Above 0 inside a cloud. Its base is flat, and it narrows to a dome. `level` is 0..1 up the layer.
SHARED float cloudDepthAt(float mass, float level, float billows) {
  return min(mass - level * (0.45F + 0.55F * level) + billows * (0.5F + 0.4F * level),
             5.0F * level + 0.7F * billows - 0.2F);
}

/// The radiance at a point inside a cloud. Light that has been scattered many times gets far deeper than the beam.
SHARED vec3 cloudLight(Clouds clouds, vec3 eye, vec3 off, float level, float mass, float cosine) {
  vec3 place = eye + off + vec3(clouds.shift.x, 0, clouds.shift.y);
  float rise = clouds.toSun.y / kCloudDepth;
  float beside = cloudMass(clouds, eye, off + clouds.toSun * 0.3F);
  float near = cloudDepthAt(mix(mass, beside, 0.33F), level + 0.1F * rise, cloudBillows(place + clouds.toSun * 0.1F));
  float shade = 16.0F * max(near, 0.0F) + 14.0F * max(cloudDepthAt(beside, level + 0.3F * rise, 0.0F), 0.0F);
  float lit = exp(-shade) * (0.07F + 0.4F * henyeyGreenstein(cosine, 0.65F)) + 0.11F * exp(-0.3F * shade) +
              0.02F * (1.0F - mass);
  // A low sun only grazes them, and they stand in each other's shadow.
  float reached = mix(0.12F + 0.6F * level, 1.0F, smoothstep(0.03F, 0.33F, clouds.toSun.y));
  return clouds.sun * (lit * reached) + clouds.sky * (0.5F + 0.6F * level) * vec3(0.92F, 1.0F, 1.15F);
}

/// The sky behind, with the clouds before it. `eye` is in metres, and `jitter` is in 0..1.
SHARED vec3 withClouds(Clouds clouds, vec3 behind, vec3 eye, vec3 direction, int steps, float jitter) {
  if (clouds.cover == 0.0F || direction.y <= 0.0F) return behind;
  vec3 foot = vec3(eye.x, 0, eye.z) * 0.001F;
  float start = rangeToHeight(direction.y, kCloudBase);
  float span = rangeToHeight(direction.y, kCloudBase + kCloudDepth) - start;
  float cosine = dot(direction, clouds.toSun);
  vec3 sum = vec3(0);
  float through = 1.0F;
  for (int i = 0; i < steps && through > 0.02F; ++i) {
    // Most of a cloud is low down, so the steps are shortest there.
    float share = (float(i) + jitter) / float(steps);
    float level = share * (0.45F + 0.55F * share);
    float range = start + span * level;
    vec3 off = direction * range;
    float mass = cloudMass(clouds, foot, off);
    if (cloudDepthAt(mass, level, 0.55F) <= 0.0F) continue;
    vec3 place = foot + off + vec3(clouds.shift.x, 0, clouds.shift.y);
    float wisps = 0.16F * (valueNoise(place * 15.0F) - 0.5F) + 0.1F * (valueNoise(place * 37.0F) - 0.5F);
    float inside = cloudDepthAt(mass, level, cloudBillows(place) + wisps * 2.2F);
    if (abs(inside) < 0.07F) inside += 0.14F * (valueNoise(place * 90.0F) - 0.5F);
    if (inside <= 0.0F) continue;
    float stopped = through * (1.0F - exp(-min(70.0F * inside, 22.0F) * span * (0.45F + 1.1F * share) / float(steps)));
    // The air before a far cloud gives it the sky's colour.
    sum += mix(behind, cloudLight(clouds, foot, off, level, mass, cosine), exp(-range / 45.0F)) * stopped;
    through -= stopped;
  }
  return sum + behind * through;
}

/// The share of the sun at a point that is `off` metres from the eye. Near the eye it is always 1.
SHARED float sunPastClouds(Clouds clouds, vec3 eye, vec3 off) {
  float far = smoothstep(300.0F, 700.0F, length(off));
  if (clouds.cover == 0.0F || far == 0.0F || clouds.toSun.y <= 0.0F) return 1.0F;
  vec3 aloft = off * 0.001F + clouds.toSun * rangeToHeight(clouds.toSun.y, kCloudBase + 0.15F * kCloudDepth);
  return 1.0F - 0.88F * far * smoothstep(-0.05F, 0.2F, cloudMass(clouds, eye * 0.001F, aloft));
}

END_SHARED

#endif
