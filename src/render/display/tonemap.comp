#version 460
// Maps light to the display's 8 bits.
#include "render/frame.glsl"
#include "world/shading/tonemap.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kAgx = true;

uniform sampler2D blended;
layout(rgba8) writeonly uniform image2D picture;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  vec3 light = texelFetch(blended, pixel, 0).rgb * (frame.exposure / kRadianceScale);
  // It is the same in every frame, so that a settled picture holds still.
  float dither = (hashCell(pixel) - 0.5) / 255.0;
  imageStore(picture, pixel, vec4(displayed(light, kAgx) + dither, 1));
}
