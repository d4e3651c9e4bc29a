#version 460
// Lists the bunches whose sprigs the camera or the shadows want.
#include "render/cull/cull.glsl"
#include "render/leaves/bunches.glsl"
#include "render/cull/expansion.glsl"

layout(scalar) readonly buffer LeafyTrees { uvec2 leafyTrees[]; };
// The instance; and the bunch's number, above `SownSprig::shares`.
layout(scalar) writeonly buffer OpenBunches { uvec2 openBunches[]; };

uvec2 bunch;
PlacedModel tree;
float cardWidth;
vec3 centre;
bool inView;

bool prepare(uint group, uint member) {
  bunch = leafyTrees[group] + uvec2(0, member);
  tree = instanceAt(bunch.x);
  DrawnModel model = modelAt(tree.model);
  if (bunch.y >= model.bunchCount) return false;
  Meshlet cards = meshletAt(model.firstBunch + bunch.y);
  cardWidth = model.cardWidth;
  centre = cards.centre;
  // Sprigs stand out of their cards.
  inView = touchesFrustum(0, boundsOf(tree, centre, cards.radius + 0.3 * cardWidth, cards.reach, CAMERA.origin));
  return true;
}

uint sharesAt(uint errorStep) {
  uint seen = inView ? realShare(tree, centre, leafReachOf(tree, cardWidth, 0, errorStep)) : 0;
  return seen | (realShare(tree, centre, leafReachOf(tree, cardWidth, 1, errorStep)) << 8);
}

uint countAt(uint errorStep) { return uint(sharesAt(errorStep) != 0); }

void place(uint errorStep, uint first, uint count) {
  if (count > 0) openBunches[first] = uvec2(bunch.x, (bunch.y << 16) | sharesAt(errorStep));
}
