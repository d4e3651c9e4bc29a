#version 460
// Finds the share of the sun that each pixel has.
#include "render/frame.glsl"
#include "render/resolve/read_gbuffer.glsl"
#include "render/shadow/shadow.glsl"
#include "render/probes/probes.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kFindsPenumbra = true;

uniform sampler2D occlusions;
layout(r32f) writeonly uniform image2D sunShares;

// The bilinear shares of a tap that nothing shades, and that a caster more than `near` above it does.
vec2 castersAt(uint view, vec2 centre, vec2 offset, float depth, vec2 slope, float near) {
  vec2 corner = floor(centre + offset + 0.5);
  vec2 f = centre + offset + 0.5 - corner;
  vec4 weights = vec4(1.0 - f.x, f.x, f.x, 1.0 - f.x) * vec4(f.y, f.y, 1.0 - f.y, 1.0 - f.y);
  vec4 gaps = textureGather(shadowMaps, vec3(corner / frame.views[view].size, view - 1)) - (depth + dot(slope, offset));
  return vec2(dot(weights, step(gaps, vec4(0))), dot(weights, step(near, gaps)));
}

// Percentage-closer soft shadows (Fernando 2005): the farther the caster, the wider the penumbra. `facing` is the
// triangle's normal on the sun's side.
float sunOnSurface(ShadowPoint point, vec3 facing, bool thin, vec2 noise) {
  uint view = point.view;
  if (view == kViews) return 1.0;
  float size = frame.views[view].size.x;
  float texel = frame.views[view].metresPerPixel;
  float range = frame.views[view].depthRange;
  mat3 toClip = mat3(frame.views[view].toClip);
  vec3 lift = toClip * ((facing * 1.5 + daylight.toSun) * (thin ? 0.5 * texel : texel) + daylight.toSun * 0.005);
  vec2 centre = (point.uv + 0.5 * lift.xy) * size;
  float depth = point.depth + lift.z;

  // Taps compare with the receiver's plane, so that a wide filter does not shadow a slope with itself.
  vec2 tilt = (toClip * facing).xy / frame.views[view].focal;
  vec2 slope = -tilt / max(dot(facing, daylight.toSun), 0.2) * texel / range;

  // A caster within this depth has a penumbra of a texel at most.
  float near = texel / (daylight.sunRadius * range);
  if (!kFindsPenumbra) {
    // Each of these taps filters four texels.
    float sun = 0;
    for (int i = 0; i < 4; ++i) sun += 0.25 * castersAt(view, centre, discTap(i, 4, noise) * 1.5, depth, slope, near).x;
    return sun;
  }
  const float kFarthestCaster = 60;
  float radius = clamp(daylight.sunRadius * kFarthestCaster / texel, 1.0, 48.0);
  vec2 blockers = vec2(0);
  for (int i = 0; i < 8; ++i) {
    vec2 offset = i == 0 ? vec2(0) : discTap(i - 1, 7, noise) * radius;
    vec4 gaps = textureGather(shadowMaps, vec3((centre + offset) / size, view - 1)) - (depth + dot(slope, offset));
    blockers += vec2(dot(step(near, gaps), gaps), dot(step(near, gaps), vec4(1)));
  }

  // Near casters are filtered apart from far ones, so that a fern's shadow stays sharp in a soft sunfleck.
  vec2 sharp = vec2(0);
  for (int i = 0; i < 2; ++i) sharp += 0.5 * castersAt(view, centre, discTap(i, 2, noise) * 0.6, depth, slope, near);
  if (blockers.y == 0.0) return sharp.x;
  radius = min(daylight.sunRadius * range * blockers.x / blockers.y / texel, radius);
  const int kTaps = 10;
  vec2 soft = vec2(0);
  for (int i = 0; i < kTaps; ++i) soft += castersAt(view, centre, discTap(i, kTaps, noise) * radius, depth, slope, near) / float(kTaps);
  // Where a far caster hides the near ones from the map, they are taken to be as thick as they are round about.
  return sharp.x * (1.0 - soft.y) + sharp.y * soft.x;
}

float sunShare(ivec2 pixel, float depth) {
  Texel texel = texelAt(pixel);
  bool thin = isThin(texel.surface);
  float cosine = dot(texel.facing, daylight.toSun);
  if (!thin && cosine < -0.3) return 0.0;
  // An impostor's quad says nothing of how its leaves lie.
  vec3 facing = texel.surface == kSurfaceImpostor ? daylight.toSun : thin && cosine < 0.0 ? -texel.facing : texel.facing;
  vec3 position = positionAt(pixel, depth) + standInLift(texel);
  vec2 noise = vec2(pixelNoise(pixel), otherPixelNoise(pixel));
  ShadowPoint point = findShadow(position, noise.y);
  float sun = sunOnSurface(point, facing, thin, noise);
  // Texels that are metres wide are too coarse for the shade that a crown casts on itself.
  const float kLitInCrowns = 0.72;
  if (isCrown(texel) && point.view != kViews) sun *= mix(1.0, kLitInCrowns, clamp(frame.views[point.view].metresPerPixel / 2.5 - 0.15, 0.0, 1.0));
  // So are centimetres for that of small plants, which shows most against the sun.
  const vec3 kLitInCover = vec3(1, 0.72, 0.95);
  if (texel.surface == kSurfaceBlade && texel.level != kStandInLevel && castsCover(point)) {
    sun *= mix(1.0, sunShareSeen(kLitInCover, -normalize(position), daylight.toSun), min(frame.views[point.view].metresPerPixel / 0.04, 1.0));
  }

  // Where ground cover casts no shadows, the probes know how much it lets through.
  bool low = texel.surface == kSurfaceBlade || texel.surface == kSurfaceGround;
  if (sun > 0.0 && low && !castsCover(point)) {
    vec3 uvw = probeUvw(CAMERA.origin + position, texel.surface);
    sun *= mix(slabAt(uvw, 0).a, 1.0, beyondProbes(uvw.xy));
  }
  return min(sun, texelFetch(occlusions, pixel, 0).g) * sunPastClouds(daylight.clouds, CAMERA.origin, position);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  float depth = depthAt(pixel);
  if (depth > 0.0) imageStore(sunShares, pixel, vec4(sunShare(pixel, depth)));
}
