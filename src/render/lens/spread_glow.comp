#version 460
// Mixes a level of the glow with all the wider ones, which it enlarges bilinearly or with a tent.
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kHigh = true;
layout(constant_id = 1) const int kWiderLevels = 1;

uniform sampler2D own;
uniform sampler2D wider;
layout(rgba16f) writeonly uniform image2D spread;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, imageSize(spread)))) return;
  vec2 uv = (vec2(pixel) + 0.5) / vec2(imageSize(spread));
  vec3 wide = vec3(0);
  const int kTaps = kHigh ? 4 : 1;
  for (int i = 0; i < kTaps; ++i) {
    vec2 aside = kHigh ? (vec2(i % 2, i / 2) - 0.5) / vec2(textureSize(wider, 0)) : vec2(0);
    wide += textureLod(wider, uv + aside, 0).rgb / float(kTaps);
  }
  float weight = 0;
  for (int i = 0; i < kWiderLevels; ++i) weight = (weight + 1.0) * frame.lens.glowStrength;
  imageStore(spread, pixel, nearestHalf(vec4(mix(wide, texelFetch(own, pixel, 0).rgb, 1.0 / (1.0 + weight)), 1)));
}
