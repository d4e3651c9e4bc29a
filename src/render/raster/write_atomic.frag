#version 460
#include "render/raster/fragment.glsl"
#include "render/raster/plot.glsl"

void main() { plot(thisMask(), ivec2(gl_FragCoord.xy), uv, gl_FragCoord.z, traits.x); }
