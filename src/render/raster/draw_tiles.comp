#version 460
// Draws the queued tiles. A team of invocations takes a tile, so no one of them walks a large triangle alone.
#include "render/raster/walk.glsl"

const ivec2 kTeam = ivec2(8, 4);
const uint kTeamSize = kTeam.x * kTeam.y;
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
    walk(triangle, origin, extent, ivec2(member % kTeam.x, member / kTeam.x), kTeam);
  }
}
