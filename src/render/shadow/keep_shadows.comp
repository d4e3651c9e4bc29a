#version 460
// Copies each shadow view that was drawn in this frame to where it lasts until it is drawn again.
#include "render/frame.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

layout(constant_id = 0) const bool kAtomic = true;

uniform sampler2DArray attachedDepths;
layout(std430) readonly buffer Target { float atomicDepths[]; };
layout(r32f) uniform image2DArray shadowMaps;

float drawnAt(ivec3 texel) {
  int size = int(frame.views[1].size.x);
  return kAtomic ? atomicDepths[(texel.z * size + texel.y) * size + texel.x] : texelFetch(attachedDepths, texel, 0).r;
}

void main() {
  ivec3 texel = ivec3(gl_GlobalInvocationID.xy, 0);
  for (; texel.z < kShadowViews; ++texel.z) {
    if (frame.views[1 + texel.z].drawn != 0) imageStore(shadowMaps, texel, vec4(drawnAt(texel)));
  }
  if (frame.views[kDraftView].drawn == 0) return;
  bool fresh = texel.y >= frame.draftRows.x && texel.y < frame.draftRows.y;
  if (frame.draftedView != 0) {
    imageStore(shadowMaps, ivec3(texel.xy, frame.draftedView - 1), fresh ? vec4(drawnAt(texel)) : imageLoad(shadowMaps, texel));
  } else if (fresh) {
    imageStore(shadowMaps, texel, vec4(drawnAt(texel)));
  }
}
