#version 460
#include "render/raster/fragment.glsl"

void main() { gl_FragDepth = depthOrDiscard(); }
