#version 460
// Blurs local exposure's grid across the picture.
#include "render/frame.glsl"
#include "world/shading/local_exposure.h"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

uniform sampler3D binnedLight;
layout(rgba16f) writeonly uniform image3D localLight;

void main() {
  ivec3 cell = ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(cell, kLightCells))) return;
  vec2 sum = vec2(0);
  for (int y = -kLightCellBlur; y <= kLightCellBlur; ++y) {
    for (int x = -kLightCellBlur; x <= kLightCellBlur; ++x) {
      sum += texelFetch(binnedLight, clamp(cell + ivec3(x, y, 0), ivec3(0), kLightCells - 1), 0).xy * lightCellWeight(x, y);
    }
  }
  imageStore(localLight, cell, vec4(sum, 0, 0));
}
