#version 460
// Counts the meshlets that each group of instances would list, at each error threshold.
#include "render/cull/cull.glsl"
#include "render/cull/levels.glsl"

layout(scalar) writeonly buffer Counts { uint groupCounts[][kErrorSteps]; };

shared uint counts[kErrorSteps];

void main() {
  uint self = gl_LocalInvocationIndex;
  if (self < kErrorSteps) counts[self] = 0;
  barrier();
  Candidate candidate = thisCandidate();
  for (uint i = 0; candidate.seen && i < kErrorSteps; ++i) atomicAdd(counts[i], meshletCount(blendOf(candidate, i)));
  barrier();
  if (self < kErrorSteps) groupCounts[flatGroup()][self] = counts[self];
}
