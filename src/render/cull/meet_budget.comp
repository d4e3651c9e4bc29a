#version 460
// One group: takes the lowest error threshold at which an expansion fits, and gives each group its first place.
#include "render/cull/cull.glsl"

layout(constant_id = 2) const uint kItemsPerGroup = 1;
layout(constant_id = 3) const uint kBudget = 1;

layout(scalar) readonly buffer Counts { uint groupCounts[][kErrorSteps]; };
layout(scalar) writeonly buffer Starts { uint groupStarts[]; };
layout(scalar) readonly buffer Source { Quota source; };
layout(scalar) writeonly buffer Result { Quota result; };

void main() {
  uvec2 share = shareOf(source.groupCount);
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
  uint groups = groupsFor(total.x, kItemsPerGroup);
  if (gl_LocalInvocationIndex == 0) result = Quota(errorStep, total.x, groups, dispatchOf(groups));
}
