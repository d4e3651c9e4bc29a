#version 460
// Culls each candidate, and gives it its levels and its first entry.
#include "render/cull/cull.glsl"
#include "render/leaves/bunches.glsl"
#include "render/cull/levels.glsl"
#include "render/cull/expansion.glsl"

layout(scalar) readonly buffer Candidates { uint candidates[]; };
layout(scalar) writeonly buffer Placements { Placement placements[]; };

uint slot;
Candidate candidate;

bool prepare(uint group, uint member) {
  slot = group * kCullGroup + member;
  return slot < source.count && isSeen(candidates[slot], candidate);
}

uint countAt(uint errorStep) { return meshletCount(blendOf(candidate, errorStep)); }

void place(uint errorStep, uint first, uint count) {
  Blend blend = Blend(kNoLevel, kNoLevel, 0);
  if (count > 0) blend = blendOf(candidate, errorStep);
  placements[slot] = Placement(first, blend.finer.firstMeshlet, blend.coarser.firstMeshlet, blend.finer.meshletCount | (blend.split << 24));
}
