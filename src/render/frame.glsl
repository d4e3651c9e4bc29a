// What every shader starts with.
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "render/layout.h"

layout(scalar) uniform SceneBlock { SceneData scene; };
layout(scalar) uniform DaylightBlock { DaylightData daylight; };
layout(scalar) uniform FrameBlock { FrameData frame; };

#define CAMERA frame.views[0]

// Interleaved gradient noise (Jimenez 2014), stepped by the golden ratio from frame to frame.
float pixelNoise(ivec2 pixel) {
  float spatial = fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715))));
  return fract(spatial + 0.618034 * float(frame.noiseIndex));
}

// Noise that does not follow `pixelNoise`: the R2 sequence (Roberts 2018).
float otherPixelNoise(ivec2 pixel) {
  return fract(dot(vec2(pixel), kR2Step) + 0.4142136 * float(frame.noiseIndex));
}

// For choices so stark that the others' patterns would show.
vec2 whitePixelNoise(ivec2 pixel) {
  return fract(vec2(hashCell(pixel), hashCell(pixel + 4099)) + kR2Step * float(frame.noiseIndex));
}

// Spreads `count` taps evenly over the unit disc.
vec2 discTap(int i, int count, vec2 noise) {
  float angle = float(i) * 2.39996 + noise.x * 2.0 * kPi;
  return sqrt((float(i) + noise.y) / float(count)) * vec2(cos(angle), sin(angle));
}

// Left, right, up and down.
ivec2 sideStep(int side) { return side < 2 ? ivec2(2 * side - 1, 0) : ivec2(0, 2 * side - 5); }

bool isThin(uint surface) { return surface != kSurfaceBark && surface != kSurfaceGround; }

vec2 pixelOf(vec4 clip, vec2 size) { return (clip.xy / clip.w * 0.5 + 0.5) * size; }

vec3 rayThrough(ivec2 pixel) { return frame.pixelToRay * vec3(vec2(pixel) + 0.5, 1); }

bool isOffPicture(ivec2 pixel) { return any(greaterThanEqual(pixel, ivec2(CAMERA.size))); }

ivec2 heldToPicture(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(CAMERA.size) - 1); }

// A little under the greatest half float. An infinity would spread through every filter that read it.
const float kMostHalf = 6e4;

// A device may round towards zero as it stores a half float, which would darken a running average at every frame.
vec4 nearestHalf(vec4 value) { return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & ~0x1fffu); }

// Reads a map whose outermost samples lie on its edges.
vec4 sampleToEdges(sampler2D map, vec2 uv) {
  vec2 samples = vec2(textureSize(map, 0));
  return textureLod(map, (uv * (samples - 1.0) + 0.5) / samples, 0);
}
