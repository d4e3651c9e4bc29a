#version 460
// Halves the picture for the blur, with each pixel's radius in its alpha. What is sharp is left out where it can be.
#include "render/frame.glsl"
#include "render/lens/focus.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D lit;
layout(rgba16f) writeonly uniform image2D unblurred;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, imageSize(unblurred)))) return;
  vec4 near = vec4(0);
  vec4 far = vec4(0);
  vec2 radii = vec2(0);
  for (int i = 0; i < 4; ++i) {
    ivec2 at = min(2 * pixel + ivec2(i % 2, i / 2), ivec2(CAMERA.size) - 1);
    float blur = blurAt(at);
    vec2 weights = max(vec2(-blur, blur), 0.0) + vec2(0, 1e-3);
    vec4 colour = vec4(texelFetch(lit, at, 0).rgb, 1);
    near += colour * weights.x;
    far += colour * weights.y;
    radii += blur * weights;
  }
  imageStore(unblurred, pixel, nearestHalf(near.a > 0.5 * far.a ? vec4(near.rgb, radii.x) / near.a : vec4(far.rgb, radii.y) / far.a));
}
