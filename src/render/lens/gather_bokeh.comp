#version 460
// Gathers two layers over discs: each pixel's own blur, and the near blur that spills over it.
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const int kTaps = 16;

uniform sampler2D unblurred;
// Each is multiplied by its alpha: how blurred the pixel is, and how much of it the spill covers.
layout(rgba16f) writeonly uniform image2D ownBlur;
layout(rgba16f) writeonly uniform image2D nearSpill;

vec4 tapAt(ivec2 pixel, vec2 offset) {
  return texelFetch(unblurred, clamp(ivec2(floor(vec2(pixel) + 0.5 + 0.5 * offset)), ivec2(0), textureSize(unblurred, 0) - 1), 0);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, imageSize(ownBlur)))) return;
  vec2 noise = vec2(pixelNoise(pixel), otherPixelNoise(pixel));
  vec4 middle = texelFetch(unblurred, pixel, 0);
  float radius = abs(middle.a);
  float widest = frame.lens.blurRadius;
  vec4 own = vec4(middle.rgb, 1) * 1e-3;
  vec4 spill = vec4(0);
  for (int i = 0; i < kTaps; ++i) {
    vec2 offset = discTap(i, kTaps, noise);
    float range = length(offset);
    if (radius > 0.5) {
      // Behind the focus, a sharper thing stands in front, and must not bleed into the blur.
      vec4 tap = tapAt(pixel, offset * radius);
      own += vec4(tap.rgb, 1) * (middle.a < 0.0 ? 1.0 : clamp(tap.a - range * radius + 1.0, 0.0, 1.0));
    }
    if (frame.lens.focus.y > 0.0) {
      // A tap's light is shared over its own disc. That share is capped, since few taps fall on a small one.
      vec4 tap = tapAt(pixel, offset * widest);
      float reaches = clamp(-tap.a - range * widest + 0.5, 0.0, 1.0) * clamp(min(middle.a, 0.0) - tap.a - 1.0, 0.0, 1.0);
      spill += vec4(tap.rgb, 1) * (reaches * min(widest * widest / max(tap.a * tap.a, 1e-3), 8.0) / float(kTaps));
    }
  }
  imageStore(ownBlur, pixel, nearestHalf(own / own.a * clamp(radius, 1e-3, 1.0)));
  imageStore(nearSpill, pixel, nearestHalf(spill / max(spill.a, 1.0)));
}
