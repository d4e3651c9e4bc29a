#version 460
// Copies each shadow view that was drawn in this frame to where it lasts until it is drawn again.
#include "render/frame.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

layout(constant_id = 0) const bool kAtomic = true;

uniform sampler2DArray attachedDepths;
layout(std430) readonly buffer Target { float atomicDepths[]; };
layout(r32f) writeonly uniform image2DArray shadowMaps;

void main() {
  int size = int(frame.views[1].size.x);
  for (ivec3 texel = ivec3(gl_GlobalInvocationID.xy, 0); texel.z < kShadowViews; ++texel.z) {
    if (frame.views[1 + texel.z].drawn == 0) continue;
    float depth = kAtomic ? atomicDepths[(texel.z * size + texel.y) * size + texel.x] : texelFetch(attachedDepths, texel, 0).r;
    imageStore(shadowMaps, texel, vec4(depth));
  }
}
