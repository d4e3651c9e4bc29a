#version 460
// Draws the queued tiles. A team of invocations takes a tile, so no one of them walks a large triangle alone.
#include "render/raster/walk.glsl"

const uint kTeamSize = 32;
layout(local_size_x = 128) in;

layout(constant_id = 2) const uint kMaxTiles = 1;

layout(std430) readonly buffer Sizes { uvec2 queueSizes; };
layout(std430) readonly buffer Triangles { Triangle queuedTriangles[]; };
layout(std430) readonly buffer Tiles { uvec2 queuedTiles[]; };

void main() {
  int member = int(gl_GlobalInvocationID.x % kTeamSize);
  uint teams = gl_NumWorkGroups.x * gl_WorkGroupSize.x / kTeamSize;
  uint count = min(queueSizes.y, kMaxTiles);
  for (uint i = gl_GlobalInvocationID.x / kTeamSize; i < count; i += teams) {
    uvec2 tile = queuedTiles[i];
    if (tile.x == kNoTriangle) continue;
    Triangle triangle = queuedTriangles[tile.x];
    ivec2 origin = ivec2(tile.y & 0xffffu, tile.y >> 16);
    ivec2 extent = min(pixelBox(triangle.a, triangle.b, triangle.c, viewOf(maskOf(triangle))).zw - origin + 1, kTile);
    // The team stands in a block, or where the rows are short, one to a row.
    float rows = float(max(triangle.a.y, max(triangle.b.y, triangle.c.y)) - min(triangle.a.y, min(triangle.b.y, triangle.c.y))) / kSubpixels;
    float longestRow = 2.0 * areaOf(triangle) / rows;
    int shift = longestRow < 4.0 ? 0 : longestRow < 16.0 ? 2 : 3;
    walk(triangle, origin, extent, ivec2(member & ((1 << shift) - 1), member >> shift), ivec2(1 << shift, int(kTeamSize) >> shift));
  }
}
