#version 460
// Gives each instance in each view its first entry, and its level's first meshlet.
#include "render/cull/cull.glsl"
#include "render/cull/levels.glsl"

layout(scalar) readonly buffer Counts { uint groupCounts[][kErrorSteps]; };
layout(scalar) readonly buffer Starts { uint groupStarts[]; };
layout(scalar) readonly buffer State { CullState state; };
layout(scalar) writeonly buffer Placements { uvec2 placements[]; };

void main() {
  uint group = flatGroup();
  if (groupCounts[group][state.errorStep] == 0) return;
  Candidate candidate = thisCandidate();
  DrawnLevel level = DrawnLevel(0, 0, 0);
  if (candidate.seen) level = levelOf(candidate, state.errorStep);
  uvec4 total;
  uint start = groupStarts[group] + scan(uvec4(level.meshletCount), total).x;
  placements[group * kCullGroup + gl_LocalInvocationIndex] = uvec2(start, level.firstMeshlet);
}
