#version 460
#include "render/raster/fragment.glsl"

layout(location = 0) out uint id;

// Writing the depth turns off the early depth test, so only impostors do it.
void main() {
  gl_FragDepth = depthOrDiscard();
  id = traits.x;
}
