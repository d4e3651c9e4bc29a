#version 460
#include "render/raster/fragment.glsl"
#include "render/raster/plot.glsl"

void main() { plot(traits.w, ivec2(gl_FragCoord.xy), gl_FragCoord.z, traits.x, thisCutout(), uv); }
