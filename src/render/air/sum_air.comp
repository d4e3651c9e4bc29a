#version 460
// Adds up the air along each column of cells, from the camera outwards.
#include "render/frame.glsl"
#include "render/air/slices.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler3D litAir;
// Up to each cell's far side: the radiance that the air adds, and the share of light that the mist lets through.
layout(rgba16f) writeonly uniform image3D summedAir;

void main() {
  ivec2 column = ivec2(gl_GlobalInvocationID);
  ivec2 size = imageSize(summedAir).xy;
  if (any(greaterThanEqual(column, size))) return;
  float slope = directionAt((vec2(column) + 0.5) / vec2(size)).y;
  vec4 sum = vec4(0, 0, 0, 1);
  vec3 through = vec3(1);
  float start = 0;
  for (int slice = 0; slice < kAirSlices; ++slice) {
    float end = rangeOfSlice(float(slice + 1));
    // Two taps take in the neighbours, whose noise is unlike this cell's.
    vec3 middle = (vec3(column, slice) + 0.5) / vec3(size, kAirSlices);
    vec3 aside = vec3(0.4, slice % 2 == 0 ? 0.4 : -0.4, 0) / vec3(size, 1);
    vec4 cell = (textureLod(litAir, middle - aside, 0) + textureLod(litAir, middle + aside, 0)) * ((end - start) / 2000.0);
    float haze = hazeDensityAt(scene.air, CAMERA.origin.y + slope * 0.5 * (start + end)) * (end - start);
    vec3 depth = kHazeColour * haze + cell.a;
    // The slice dims its own light too (Hillaire 2015).
    sum.rgb += through * cell.rgb * mix((1.0 - exp(-depth)) / max(depth, 1e-3), 1.0 - 0.5 * depth, lessThan(depth, vec3(1e-2)));
    sum.a *= exp(-cell.a);
    through *= exp(-depth);
    imageStore(summedAir, ivec3(column, slice), nearestHalf(min(sum, kMostHalf)));
    start = end;
  }
}
