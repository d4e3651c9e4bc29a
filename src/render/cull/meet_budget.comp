#version 460
// One group: takes the lowest error threshold whose meshlets fit, and gives each group of instances its first entry.
#include "render/cull/cull.glsl"

layout(constant_id = 2) const uint kGroups = 1;
layout(constant_id = 3) const uint kBudget = 1;

layout(scalar) readonly buffer Counts { uint groupCounts[][kErrorSteps]; };
layout(scalar) writeonly buffer Starts { uint groupStarts[]; };
layout(scalar) writeonly buffer State { CullState state; };

void main() {
  uvec2 share = shareOf(kGroups);
  uint errorStep = 0;
  uint start;
  uvec4 total;
  for (;; ++errorStep) {
    uint sum = 0;
    // Stopping just past the budget keeps the total from wrapping round.
    for (uint group = share.x; group < share.y; ++group) sum = min(sum + groupCounts[group][errorStep], kBudget + 1);
    start = scan(uvec4(sum), total).x;
    if (total.x <= kBudget || errorStep == kErrorSteps - 1) break;
  }
  for (uint group = share.x; group < share.y; ++group) {
    groupStarts[group] = start;
    start += groupCounts[group][errorStep];
  }
  if (gl_LocalInvocationIndex != 0) return;
  state.errorStep = errorStep;
  state.entryCount = total.x;
  state.entryGroups = dispatchOf(groupsFor(total.x, kCullGroup));
}
