#include "render/raster/rules.glsl"

layout(constant_id = 2) const bool kMayBeCut = true;

layout(location = 0) in vec2 uv;
// The pixel's id, the cutout, and the view.
layout(location = 1) flat in uvec4 traits;

Cutout thisCutout() { return Cutout(kMayBeCut ? traits.y : kNoLayer, uintBitsToFloat(traits.z)); }

bool isCutAway() { return isCut(thisCutout()) && !isCovered(thisCutout(), uv, gl_FragCoord.z, ivec2(gl_FragCoord.xy)); }
