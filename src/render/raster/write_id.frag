#version 460
#include "render/raster/fragment.glsl"

layout(location = 0) out uint id;

void main() {
  if (isCutAway()) discard;
  id = traits.x;
}
