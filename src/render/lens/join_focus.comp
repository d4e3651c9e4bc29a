#version 460
// Lays the two blurred layers over the sharp picture.
#include "render/frame.glsl"
#include "render/lens/focus.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D lit;
uniform sampler2D unblurred;
uniform sampler2D ownBlur;
uniform sampler2D nearSpill;
layout(rgba16f) writeonly uniform image2D focused;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  vec2 uv = (vec2(pixel) + 0.5) / vec2(2 * textureSize(ownBlur, 0));
  vec4 own = textureLod(ownBlur, uv, 0);
  vec4 spill = textureLod(nearSpill, uv, 0);
  // A chink in a near blur is too small to be among the halved pixels, and so has no spill over it.
  float blur = max(abs(blurAt(pixel)), -texelFetch(unblurred, pixel / 2, 0).a);
  vec3 colour = mix(texelFetch(lit, pixel, 0).rgb, own.rgb / own.a, smoothstep(0.3, 2.0, blur));
  imageStore(focused, pixel, nearestHalf(vec4(colour * (1.0 - spill.a) + spill.rgb, 1)));
}
