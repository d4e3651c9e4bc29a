#version 460
// Makes an instance of each sprig of the open bunches, bent as the wind bends its card.
#include "render/cull/cull.glsl"
#include "render/leaves/bunches.glsl"

ARRAY(TreeSprigs, TreeSprig, 4);

layout(scalar) readonly buffer OpenBunches { uvec2 openBunches[]; };
layout(scalar) writeonly buffer Sown { PlacedModel sownInstances[]; };
layout(scalar) writeonly buffer Sprigs { SownSprig sownSprigs[]; };

struct Pose {
  // From the tree's foot to the stalk.
  vec3 offset;
  vec4 rotation;
};

Pose poseOf(TreeSprig sprig, PlacedModel tree, float height, Wind wind) {
  Pose pose = Pose(sprig.stalk, sprig.rotation);
  if (wind.strength > 0.0 && sprig.width > 0.0) {
    Breeze breeze = breezeAt(wind, tree.position, tree.rotation, height);
    vec4 branch = unpackHalves(sprig.pivots.branch);
    vec4 twig = unpackHalves(sprig.pivots.twig);
    vec3 up = rotate(sprig.rotation, vec3(0, 1, 0));
    pose.offset = swayTree(breeze, TreePoint(sprig.stalk, branch, twig, 0));
    vec3 bent = normalize(swayTree(breeze, TreePoint(sprig.stalk + up * sprig.width, branch, twig, 1)) - pose.offset);
    pose.rotation = after(normalize(vec4(cross(up, bent), 1.0 + dot(up, bent))), sprig.rotation);
  }
  return Pose(rotate(tree.rotation, pose.offset * tree.scale), after(tree.rotation, pose.rotation));
}

void main() {
  uint slot = flatGroup() * kCullGroup + gl_LocalInvocationIndex;
  if (slot / kBunchCards >= bunchQuota.count) return;
  uvec2 listed = openBunches[slot / kBunchCards];
  uint bunch = listed.y >> 16;
  PlacedModel tree = instanceAt(listed.x);
  DrawnModel model = modelAt(tree.model);
  DrawnMaterial cards = materialAt(meshletAt(model.firstBunch + bunch).material);
  TreeSprig sprig = TreeSprigs(scene.treeSprigs).at[model.firstSprig + bunch * kBunchCards + slot % kBunchCards];

  Pose now = poseOf(sprig, tree, model.height, frame.wind);
  Pose before = poseOf(sprig, tree, model.height, frame.previousWind);
  precise vec3 position = tree.position + now.offset;
  precise vec3 back = tree.position - position;
  sownInstances[scene.firstSprig - scene.firstCover + slot] =
      PlacedModel(position, sprig.width * tree.scale, now.rotation, tree.tint * cards.tint, cards.sprig);
  sownSprigs[slot] = SownSprig(back + now.offset, sprig.occlusion, back + before.offset, listed.y & 0xffffu, before.rotation);
}
