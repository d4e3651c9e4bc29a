#version 460
// Keeps the nearer of the two rasterizers' depths, for each shadow view that was drawn in this frame.
#include "render/frame.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

layout(constant_id = 0) const bool kUsesCompute = true;

uniform sampler2DArray hardwareDepth;
layout(scalar) buffer Target { uint computeShadows[]; };
layout(r32f) writeonly uniform image2DArray shadowMaps;

void main() {
  int size = int(frame.views[1].size.x);
  for (ivec3 texel = ivec3(gl_GlobalInvocationID.xy, 0); texel.z < kShadowViews; ++texel.z) {
    if (frame.views[1 + texel.z].drawn == 0) continue;
    float depth = texelFetch(hardwareDepth, texel, 0).r;
    if (kUsesCompute) {
      int index = (texel.z * size + texel.y) * size + texel.x;
      depth = max(depth, uintBitsToFloat(computeShadows[index]));
      computeShadows[index] = 0;
    }
    imageStore(shadowMaps, texel, vec4(depth));
  }
}
