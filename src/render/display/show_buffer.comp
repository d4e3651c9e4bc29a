#version 460
// Shows one of the buffers that the picture is made from.
#include "render/frame.glsl"
#include "render/resolve/read_gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// `DebugView`'s values.
const uint kAlbedo = 1;
const uint kNormal = 2;
const uint kDepth = 3;
const uint kMotion = 5;
layout(constant_id = 0) const uint kView = kAlbedo;

uniform sampler2D motions;
layout(rgba8) writeonly uniform image2D picture;

const vec3 kLevelColours[] = {{1, 1, 1}, {1, 0.2, 0.2}, {1, 0.6, 0}, {1, 1, 0}, {0, 0.8, 0}, {0, 0.8, 1}, {0.2, 0.2, 1}, {0.8, 0, 1}};

vec3 colourOf(ivec2 pixel) {
  if (kView == kMotion) return vec3(0.5 - texelFetch(motions, pixel, 0).xy / 16.0, 0.5);
  float depth = texelFetch(depths, pixel, 0).r;
  if (depth == 0.0) return vec3(0);
  // White at 0.1 m and black at 10 km, in equal steps for equal ratios.
  if (kView == kDepth) return vec3(1.0 - log2(CAMERA.near / depth / 0.1) / log2(1e5));
  Texel texel = texelAt(pixel);
  if (kView == kAlbedo) return encodeSrgb(texel.point.albedo);
  if (kView == kNormal) return texel.point.normal * 0.5 + 0.5;
  return (texel.level == kSprigLevel ? vec3(1, 0.5, 0.8) : kLevelColours[min(texel.level, 7)]) * (0.75 + 0.25 * texel.facing.y);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (!isOffPicture(pixel)) imageStore(picture, pixel, vec4(colourOf(pixel), 1));
}
