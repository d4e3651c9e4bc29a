// How far a bunch of cards has given way to its sprigs.

layout(scalar) readonly buffer LeafyTreeQuota { Quota leafyTreeQuota; };
layout(scalar) readonly buffer BunchQuota { Quota bunchQuota; };

// What is left of the leaves' reach at one of a budget's thresholds.
float reachLeftAt(uint errorStep) { return errorStep == kErrorSteps - 1 ? 0.0 : exp2(-0.5 * float(errorStep)); }

// The share, of 255, of the last moment that a bunch was within `reach` metres. The sowing and the culling each work it
// out, and must agree to the last bit.
uint realShare(PlacedModel tree, vec3 centre, float reach) {
  precise vec3 twice = 2.0 * (tree.rotation.yzx * centre.zxy - tree.rotation.zxy * centre.yzx);
  precise vec3 offset = (centre + tree.rotation.w * twice + (tree.rotation.yzx * twice.zxy - tree.rotation.zxy * twice.yzx)) * tree.scale;
  precise vec3 now = (tree.position - CAMERA.origin) + offset;
  precise vec3 before = (tree.position - frame.trailingEye) + offset;
  precise vec2 squares = vec2(now.x * now.x + now.y * now.y + now.z * now.z, before.x * before.x + before.y * before.y + before.z * before.z);
  precise float share = (reach * reach - min(squares.x, squares.y)) / max(abs(squares.x - squares.y), 1e-12);
  return uint(255.0 * clamp(share, 0.0, 1.0));
}

float leafReachOf(PlacedModel tree, float cardWidth, uint view, uint bunchStep) {
  precise float reach = frame.views[view].leafReach * cardWidth * tree.scale * reachLeftAt(leafyTreeQuota.errorStep) * reachLeftAt(bunchStep);
  return reach;
}

// 0 for a meshlet that is no bunch.
uint realShareOfMeshlet(PlacedModel tree, uint meshlet, uint view) {
  DrawnModel model = modelAt(tree.model);
  if (meshlet - model.firstBunch >= model.bunchCount) return 0;
  return realShare(tree, meshletAt(meshlet).centre, leafReachOf(tree, model.cardWidth, view, bunchQuota.errorStep));
}

uint realShareOfSprig(uint instance, uint view) {
  if (instance >= scene.firstSprig + bunchQuota.count * kBunchCards) return 0;
  return (sownSprigOf(instance).shares >> (view == 0 ? 0 : 8)) & 255u;
}
