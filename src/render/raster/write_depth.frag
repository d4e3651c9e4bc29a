#version 460
#include "render/raster/fragment.glsl"

void main() { depthOrDiscard(); }
