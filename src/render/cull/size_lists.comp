#version 460
// One group: turns each group's counts into its place in the four lists, and writes the commands that draw them.
#include "render/cull/cull.glsl"

layout(scalar) buffer ListCounts { uvec4 listCounts[]; };
layout(scalar) buffer State { CullState state; };

void main() {
  uvec2 share = shareOf(state.entries.groupCount);
  uvec4 sum = uvec4(0);
  for (uint group = share.x; group < share.y; ++group) sum += listCounts[group];
  uvec4 total;
  uvec4 place = scan(sum, total);
  uvec4 starts = uvec4(0, total.x, total.x + total.y, total.x + total.y + total.z);
  for (uint group = share.x; group < share.y; ++group) {
    uvec4 count = listCounts[group];
    listCounts[group] = starts + place;
    place += count;
  }
  if (gl_LocalInvocationIndex != 0) return;
  state.listStarts = starts;
  state.listSizes = total;
  state.computeGroups = dispatchOf(total.x);
  state.draws[0] = uvec4(total.y * kMeshletTriangles * 3, 1, 0, 0);
  state.draws[1] = uvec4(total.z * kMeshletTriangles * 3, 1, 0, 0);
  state.draws[2] = uvec4(total.w * kImpostorTriangles * 3, 1, 0, 0);
}
