#version 460
// Halves a picture: with a box, or with five that overlap in 13 taps (Jimenez 2014).
#include "render/frame.glsl"
#include "render/lens/exposure.glsl"
#include "render/lens/glow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kHigh = true;
layout(constant_id = 1) const bool kFirst = false;

uniform sampler2D finer;
layout(rgba16f) writeonly uniform image2D halved;

vec2 uv;

vec3 tap(float x, float y) { return textureLod(finer, uv + vec2(x, y) / vec2(textureSize(finer, 0)), 0).rgb; }

// In the first level a box counts for less the brighter it is (Karis), so that a lone glint does not flash.
vec4 box(vec3 sum, float weight) {
  vec3 mean = kFirst ? glowing(0.25 * sum) : 0.25 * sum;
  if (kFirst && kHigh) weight /= 1.0 + 0.1 * luminance(mean) * exposureGain();
  return vec4(mean, 1) * weight;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, imageSize(halved)))) return;
  uv = (vec2(pixel) + 0.5) / vec2(imageSize(halved));
  vec4 sum = box(tap(-1, -1) + tap(1, -1) + tap(-1, 1) + tap(1, 1), 4);
  if (kHigh) {
    vec3 middle = tap(0, 0);
    vec3 across[] = {tap(-2, 0), tap(2, 0)};
    vec3 down[] = {tap(0, -2), tap(0, 2)};
    for (int i = 0; i < 4; ++i) {
      sum += box(middle + across[i % 2] + down[i / 2] + tap(i % 2 * 4 - 2, i / 2 * 4 - 2), 1);
    }
  }
  imageStore(halved, pixel, nearestHalf(vec4(sum.rgb / sum.a, 1)));
}
