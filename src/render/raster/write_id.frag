#version 460
#include "render/raster/fragment.glsl"

layout(location = 0) out uint id;

void main() {
  depthOrDiscard();
  id = traits.x;
}
