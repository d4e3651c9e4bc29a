#version 460
// Fills local exposure's grid from the picture.
#include "render/frame.glsl"
#include "render/lens/exposure.glsl"
#include "world/shading/local_exposure.h"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

uniform sampler2D blended;
layout(rgba16f) writeonly uniform image3D binnedLight;

void main() {
  ivec3 cell = ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(cell, kLightCells))) return;
  vec2 sum = vec2(0);
  for (int tap = 0; tap < kLightCellTaps * kLightCellTaps; ++tap) {
    ivec2 pixel = ivec2(lightTapOf(cell, tap) * vec2(textureSize(blended, 0)));
    sum += lightInLayer(texelFetch(blended, pixel, 0).rgb * exposureGain(), cell.z);
  }
  imageStore(binnedLight, cell, vec4(sum, 0, 0));
}
