#version 460
// One group: sizes the three lists of batches, and writes the commands that fill and draw them.
#include "render/cull/list_counts.glsl"
#include "render/cull/batches.glsl"

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) writeonly buffer Sieve { SieveState sieve; };

void main() {
  uint groups = groupsFor(slotCount(state), kCullGroup);
  uvec4 starts;
  uvec4 sizes = placeGroups(groups, starts);
  if (gl_LocalInvocationIndex != 0) return;
  sieve.fillGroups = dispatchOf(groups);
  for (int list = 1; list < 4; ++list) {
    sieve.draws[list - 1] = uvec4(3 * kBatchTriangles * sizes[list], 1, 3 * kBatchTriangles * starts[list], 0);
  }
}
