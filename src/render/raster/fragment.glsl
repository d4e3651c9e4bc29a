#include "render/raster/rules.glsl"

layout(constant_id = 2) const bool kMayBeCut = true;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uvec3 idAndCutout;

bool isCutAway() {
  if (!kMayBeCut) return false;
  Cutout cutout = Cutout(idAndCutout.y, uintBitsToFloat(idAndCutout.z));
  return isCut(cutout) && !isCovered(cutout, uv, gl_FragCoord.z, ivec2(gl_FragCoord.xy));
}
