#version 460
// Lists each entry's batches, in the entries' order.
#include "render/cull/cull.glsl"
#include "render/cull/batches.glsl"

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) readonly buffer Lists { uint lists[]; };
layout(scalar) readonly buffer Kept { uvec2 keptTriangles[]; };
layout(scalar) readonly buffer Counts { uvec4 batchCounts[]; };
layout(scalar) writeonly buffer Batches { uint batches[]; };

void main() {
  uint group = flatGroup();
  if (group * kCullGroup >= slotCount(state)) return;
  uint slot = group * kCullGroup + gl_LocalInvocationIndex;
  uint list = listOfSlot(state, slot);
  uint index = 0;
  uvec4 counts = uvec4(0);
  if (slot < slotCount(state)) {
    index = lists[state.listStarts.y + slot] & ~kClippedOnly;
    counts[list] = batchesOf(keptTriangles[index]);
  }
  uvec4 total;
  uint first = (batchCounts[group] + scan(counts, total))[list];
  for (uint batch = 0; batch < counts[list]; ++batch) batches[first + batch] = index | (batch << kBatchShift);
}
