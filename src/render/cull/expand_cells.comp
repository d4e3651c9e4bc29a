#version 460
// Culls each cell in each view, and lists its instances as candidates, or itself as a grove.
#include "render/cull/cull.glsl"
#include "render/leaves/bunches.glsl"
#include "render/cull/expansion.glsl"

layout(scalar) writeonly buffer Candidates { uint candidates[]; };

uint view;
uint firstInstance;
// How far a level may stray, over how far it must for a grove. It is negative for a cell that can be none.
float leeway;

// The sown instances follow the cells, as cells with no bounds.
bool prepare(uint group, uint member) {
  uint cells = scene.cellCount + (scene.firstSprig - scene.firstCover + scene.sprigSlots) / kCellInstances;
  uint groupsPerView = max(groupsFor(cells, kCullGroup), 1);
  uint index = group % groupsPerView * kCullGroup + member;
  view = kFirstView + group / groupsPerView;
  leeway = -1;
  if (frame.views[view].drawn == 0 || index >= cells) return false;
  if (index >= scene.cellCount) {
    firstInstance = scene.firstCover + (index - scene.cellCount) * kCellInstances;
    return frame.views[view].drawsCover != 0 && firstInstance < scene.firstSprig + bunchQuota.count * kBunchCards;
  }
  firstInstance = index * kCellInstances;
  Cell cell = cellAt(index);
  vec4 sphere = boundsOf(cell, frame.views[view].origin);
  if (cell.impostorError >= 0.0) {
    float range = leastRangeTo(sphere.xyz, frame.views[view].origin) - cell.radius;
    float allowed = max(range * frame.views[view].errorPerMetre, frame.views[view].minError);
    if (frame.views[view].maxError > 0.0) allowed = min(allowed, frame.views[view].maxError);
    leeway = frame.forcedLevel >= 0 ? 0.0 : allowed / max(frame.groveErrors * cell.impostorError, 1e-9);
    // With culling off, trees that cannot show would otherwise crowd those that do out of the budget.
    if (!touchesFrustum(view, sphere)) leeway = 1;
  }
  return inFrustum(view, sphere);
}

uint countAt(uint errorStep) {
  bool grove = errorStep == kErrorSteps - 1 ? leeway >= 0.0 : leeway * float(1u << errorStep) >= 1.0;
  return grove ? 1 : kCellInstances;
}

void place(uint errorStep, uint first, uint count) {
  for (uint i = 0; i < count; ++i) candidates[first + i] = (firstInstance + i) | (count == 1 ? kGroveBit : 0) | (view << 28);
}
