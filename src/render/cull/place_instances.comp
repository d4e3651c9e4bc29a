#version 460
// Gives each instance in each view its first entry, and its levels.
#include "render/cull/cull.glsl"
#include "render/cull/levels.glsl"

layout(scalar) readonly buffer Counts { uint groupCounts[][kErrorSteps]; };
layout(scalar) readonly buffer Starts { uint groupStarts[]; };
layout(scalar) readonly buffer State { CullState state; };
layout(scalar) writeonly buffer Placements { Placement placements[]; };

void main() {
  uint group = flatGroup();
  if (groupCounts[group][state.errorStep] == 0) return;
  Candidate candidate = thisCandidate();
  Blend blend = Blend(DrawnLevel(0, 0, 0), DrawnLevel(0, 0, 0), 0);
  if (candidate.seen) blend = blendOf(candidate, state.errorStep);
  uvec4 total;
  uint start = groupStarts[group] + scan(uvec4(meshletCount(blend)), total).x;
  placements[group * kCullGroup + gl_LocalInvocationIndex] =
      Placement(start, blend.finer.firstMeshlet, blend.coarser.firstMeshlet, blend.finer.meshletCount | (blend.split << 24));
}
