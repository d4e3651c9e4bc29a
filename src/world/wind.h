// The one wind that the view, the shadows and the motion vectors all use.
#ifndef SYLVA_WORLD_WIND_H
#define SYLVA_WORLD_WIND_H

#include "core/shading/shared.h"

BEGIN_SHARED

struct Wind {
  /// A unit vector in (x, z).
  vec2 direction;
  float strength;
  float time;
};

/// Gusts that roll downwind: from a tenth of the wind's strength to all of it.
SHARED float gustAt(Wind wind, vec2 place) {
  float along = dot(place, wind.direction);
  float across = place.x * wind.direction.y - place.y * wind.direction.x;
  float front = sin(along * 0.09F - wind.time * 0.7F + 1.3F * sin(across * 0.05F));
  float eddy = sin(along * 0.31F + across * 0.17F - wind.time * 1.6F);
  return wind.strength * (0.55F + 0.27F * front + 0.18F * eddy);
}

/// The wind as one tree feels it, along its model's axes.
struct Breeze {
  vec3 direction;
  /// The gust where the tree stands.
  float force;
  float time;
  /// Keeps neighbours out of step.
  float phase;
  float height;
};

/// A vertex of a tree at rest. The pivots are those of `Mesh`.
struct TreePoint {
  vec3 position;
  vec4 branch;
  vec4 twig;
  /// 0 on wood and at a card's stalk, 1 at its tip.
  float flutter;
};

// In a wind of strength 1: radians at the trunk's top and at the tip of a branch or twig of stiffness 1; metres at a
// card's tip.
const float kTrunkBend = 0.036F;
const float kBranchBend = 0.1F;
const float kTwigBend = 0.13F;
const float kFlutter = 0.06F;
const float kLeastStiffness = 0.6F;

/// Turns `v` by about the length of `spin` in radians. The Cayley form keeps lengths exactly, with no sine.
SHARED vec3 turn(vec3 v, vec3 spin) {
  return v + cross(spin, v + 0.5F * cross(spin, v)) / (1.0F + 0.25F * dot(spin, spin));
}

SHARED bool bends(vec4 pivot) { return pivot.w < 500.0F; }

/// Bends a point about a pivot, as the wood at `guide` bends: more towards the tip, and faster the shorter the branch.
SHARED vec3 bend(Breeze breeze, vec3 point, vec4 pivot, vec3 guide, float angle) {
  if (!bends(pivot)) return point;
  vec3 base = vec3(pivot);
  float stiffness = max(pivot.w, kLeastStiffness);
  float beat = breeze.time * 6.0F / stiffness;
  float phase = breeze.phase + dot(base, vec3(5.3F, 7.1F, 3.7F));
  vec3 push =
      breeze.direction * (0.5F + 0.5F * sin(beat + phase)) + vec3(0.0F, 0.55F * sin(1.27F * beat - phase), 0.0F);
  vec3 along = (guide - base) / max(length(guide - base), stiffness * stiffness);
  return base + turn(point - base, cross(along, push) * (angle * breeze.force / stiffness));
}

/// Where the wind puts a point: its leaf flutters, and its twig, its branch and the trunk each turn about their base.
SHARED vec3 swayTree(Breeze breeze, TreePoint point) {
  vec3 p = point.position;
  if (point.flutter > 0.0F) {
    float beat = 3.0F * breeze.time;
    float phase = breeze.phase + dot(p, vec3(3.1F, 2.3F, 3.7F));
    float quiver =
        0.5F * sin(beat + phase) + 0.3F * sin(2.0F * beat + 1.3F * phase) + 0.2F * sin(5.0F * beat + 1.5F * phase);
    p += (0.6F * breeze.direction + vec3(0.0F, 0.75F, 0.0F)) * (kFlutter * point.flutter * breeze.force * quiver);
  }
  p = bend(breeze, p, point.twig, point.position, kTwigBend);
  p = bend(breeze, p, point.branch, bends(point.twig) ? vec3(point.twig) : point.position, kBranchBend);

  // A branch goes with the trunk as one piece. Tall trees swing at 0.2 Hz, and short ones at 0.4.
  float rise = clamp((bends(point.branch) ? point.branch.y : point.position.y) / breeze.height, 0.0F, 1.0F);
  float hertz = mix(0.4F, 0.2F, min(breeze.height / 30.0F, 1.0F));
  float beat = 2.0F * kPi * hertz * breeze.time;
  // It swings across the wind too, so that its top wanders in loops.
  vec3 swing = cross(vec3(0.0F, 1.0F, 0.0F), breeze.direction) * (0.3F + sin(beat + breeze.phase)) +
               breeze.direction * (0.7F * sin(0.87F * beat - breeze.phase));
  return turn(p, swing * (kTrunkBend * rise * breeze.force));
}

SHARED float bendReach(vec3 point, vec4 pivot, float angle) {
  return bends(pivot) ? 1.3F * angle / max(pivot.w, kLeastStiffness) * distance(point, vec3(pivot)) : 0.0F;
}

/// The most that `swayTree` moves a point, for each unit of force.
SHARED float treeReach(TreePoint point) {
  return 1.5F * kTrunkBend * length(point.position) + bendReach(point.position, point.branch, kBranchBend) +
         bendReach(point.position, point.twig, kTwigBend) + 1.2F * kFlutter * point.flutter;
}

/// How far the wind moves a point of grass or fern, at `offset` from its plant's `foot` along the world's axes.
/// `weight` and `phase` are those of `Mesh::sway`.
SHARED vec3 bladeSway(Wind wind, vec2 foot, vec3 offset, float weight, float phase) {
  vec2 place = foot + vec2(offset.x, offset.z);
  float ripple = sin(dot(place, wind.direction) * 1.3F - wind.time * 3.1F + place.y * 0.4F);
  float nod = sin(wind.time * 4.3F + 2.0F * kPi * phase + foot.x);
  vec2 push = wind.direction * (0.3F + 0.12F * ripple) + vec2(wind.direction.y, -wind.direction.x) * (0.12F * nod);
  return vec3(push.x, -0.06F, push.y) * (max(offset.y, 0.0F) * weight * gustAt(wind, place));
}

/// The most that `bladeSway` moves a point this far from its foot, for each unit of strength.
SHARED float bladeReach(float fromFoot) { return 0.45F * fromFoot; }

/// The most that a real leaf turns about its base, in radians, for each unit of its freedom.
const float kLeafTurn = 0.6F;

/// Where the wind puts a point of a real leaf within its sprig. `hinge` is its base and its freedom; `gust` is
/// `gustAt`, and `phase` keeps sprigs out of step.
SHARED vec3 flutterLeaf(vec3 point, vec4 hinge, float gust, float time, float phase) {
  vec3 base = vec3(hinge);
  float own = fract(dot(base, vec3(91.7F, 57.3F, 73.1F)));
  float beat = time * (7.0F + 6.0F * own) + phase + 40.0F * own;
  vec3 spin = vec3(0.6F * sin(beat), 0.75F * sin(1.37F * beat + 1.0F), 0.0F);
  return base + turn(point - base, spin * (kLeafTurn * hinge.w * min(gust, 1.0F)));
}

SHARED Breeze breezeAt(Wind wind, vec3 foot, vec4 rotation, float height) {
  vec3 direction = rotate(vec4(-vec3(rotation), rotation.w), vec3(wind.direction.x, 0.0F, wind.direction.y));
  // A tree that has fallen lies still.
  float upright = smoothstep(0.6F, 0.9F, 1.0F - 2.0F * (rotation.x * rotation.x + rotation.z * rotation.z));
  Breeze breeze = {direction, upright * gustAt(wind, vec2(foot.x, foot.z)), wind.time, 1.71F * foot.x + 2.37F * foot.z,
                   height};
  return breeze;
}

END_SHARED

#endif
