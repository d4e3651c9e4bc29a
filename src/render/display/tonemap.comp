#version 460
// Maps light to the display's 8 bits.
#include "render/frame.glsl"
#include "render/display/srgb.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kAgx = true;

uniform sampler2D blended;
layout(rgba8) writeonly uniform image2D picture;

// AgX (Sobotka), by Wrensch's polynomial fit. Bright colours run to white, as on film.
vec3 agx(vec3 light) {
  const mat3 kInset = mat3(0.8424791, 0.0423282, 0.0423757, 0.0784336, 0.8784686, 0.0784336, 0.0792237, 0.0791661, 0.8791430);
  const float kDarkestStop = -12.47393;
  const float kBrightestStop = 4.026069;
  vec3 x = clamp((log2(max(kInset * light, 1e-10)) - kDarkestStop) / (kBrightestStop - kDarkestStop), 0.0, 1.0);
  vec3 curve = -0.00232 + x * (0.1191 + x * (0.4298 + x * (-6.868 + x * (31.96 + x * (-40.14 + x * 15.5)))));
  // The base curve is flat, and made to be graded. This is the contrast and colour of a print.
  curve = max(curve, 0.0);
  curve = mix(curve, curve * curve * (3.0 - 2.0 * curve), 0.2) - 0.12 * curve * (1.0 - curve);
  return inverse(kInset) * mix(vec3(luminance(curve)), curve, 1.15);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, ivec2(CAMERA.size)))) return;
  vec3 light = texelFetch(blended, pixel, 0).rgb;
  float dither = (otherPixelNoise(pixel) - 0.5) / 255.0;
  imageStore(picture, pixel, vec4((kAgx ? agx(light) : encodeSrgb(light)) + dither, 1));
}
