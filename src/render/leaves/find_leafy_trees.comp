#version 460
// Looks through each cell for trees that are near enough to have real leaves, and lists each once for every group's worth
// of its bunches.
#include "render/cull/cull.glsl"
#include "render/leaves/bunches.glsl"
#include "render/cull/expansion.glsl"

// The instance, and the first of the bunches.
layout(scalar) writeonly buffer LeafyTrees { uvec2 leafyTrees[]; };

uint firstInstance;
uint runs[kErrorSteps];

// A sphere's distance, over how far the leaves of its cards reach. A zoom's reach is long, but only within its view.
float remoteness(vec4 sphere, float cardWidth) {
  float reach = max(frame.views[1].leafReach, touchesFrustum(0, sphere) ? CAMERA.leafReach : 0.0) * cardWidth;
  return reach > 0.0 ? max(leastRangeTo(sphere.xyz, CAMERA.origin) - sphere.w, 0.0) / reach : 1.0;
}

float remotenessOfTree(uint index, out uint bunches) {
  PlacedModel tree = instanceAt(index);
  DrawnModel model = modelAt(tree.model);
  bunches = model.bunchCount;
  return remoteness(boundsOf(tree, model.centre, model.radius, model.reach, CAMERA.origin), model.cardWidth * tree.scale);
}

bool prepare(uint group, uint member) {
  uint index = group * kCullGroup + member;
  if (index >= scene.cellCount || remoteness(boundsOf(cellAt(index), CAMERA.origin), cellAt(index).cardWidth) >= 1.0) return false;
  firstInstance = index * kCellInstances;
  for (uint errorStep = 0; errorStep < kErrorSteps; ++errorStep) runs[errorStep] = 0;
  for (uint i = 0; i < kCellInstances; ++i) {
    uint bunches;
    float remote = remotenessOfTree(firstInstance + i, bunches);
    for (uint errorStep = 0; errorStep < kErrorSteps; ++errorStep) {
      if (remote < reachLeftAt(errorStep)) runs[errorStep] += groupsFor(bunches, kCullGroup);
    }
  }
  return true;
}

uint countAt(uint errorStep) { return runs[errorStep]; }

void place(uint errorStep, uint first, uint count) {
  uint end = first + count;
  for (uint i = 0; i < kCellInstances && first < end; ++i) {
    uint bunches;
    if (remotenessOfTree(firstInstance + i, bunches) >= reachLeftAt(errorStep)) continue;
    for (uint bunch = 0; bunch < bunches && first < end; bunch += kCullGroup) leafyTrees[first++] = uvec2(firstInstance + i, bunch);
  }
}
