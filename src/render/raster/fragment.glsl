#include "render/raster/rules.glsl"

layout(constant_id = 1) const uint kList = 1;

layout(location = 0) in vec2 uv;
// The pixel's id, and the mask.
layout(location = 1) flat in uvec4 traits;

Mask thisMask() { return Mask(traits.y, traits.z, traits.w); }

float depthOrDiscard() {
  const uint kSolidList = 1;
  if (kList == kSolidList) return gl_FragCoord.z;
  Mask mask = fadedEdgeOn(thisMask(), gl_FragCoord.z, vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z)));
  float depth = drawnDepth(mask, ivec2(gl_FragCoord.xy), uv, gl_FragCoord.z);
  if (depth <= 0.0) discard;
  return depth;
}
