#version 460
// Adds the sun to each pixel's soft light.
#include "render/frame.glsl"
#include "render/resolve/read_gbuffer.glsl"
#include "render/light/soft_light.glsl"
#include "render/sky/sky.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D sunShares;
layout(rgba16f) writeonly uniform image2D lit;

vec3 skyWithSun(vec3 direction, float noise) {
  bool onDisc = distance(direction, daylight.toSun) < daylight.sunRadius;
  return withClouds(daylight.clouds, skyRadiance(direction), CAMERA.origin, direction, kCloudSteps, noise) +
         (onDisc ? daylight.sunIrradiance / (kPi * daylight.sunRadius * daylight.sunRadius) : vec3(0));
}

vec3 surfaceLight(ivec2 pixel, vec3 toViewer) {
  Texel texel = texelSeenAt(pixel, toViewer);
  vec3 sun = daylight.sunIrradiance * (texelFetch(sunShares, pixel, 0).r * texel.sunShare);
  return sun * scatter(texel.point, toViewer, daylight.toSun) + softLightAt(pixel, texel, toViewer);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  vec3 direction = normalize(rayThrough(pixel));
  float depth = depthAt(pixel);
  vec3 radiance = depth == 0.0 ? skyWithSun(direction, whitePixelNoise(pixel).x) : surfaceLight(pixel, -direction);
  imageStore(lit, pixel, nearestHalf(vec4(min(radiance * kRadianceScale, kMostHalf), 1)));
}
