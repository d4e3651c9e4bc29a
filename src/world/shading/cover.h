// Where each plant of the ground cover stands. The GPU sows them about the camera, and the CPU for the probes and the
// reference.
#ifndef SYLVA_SHADING_COVER_H
#define SYLVA_SHADING_COVER_H

#include "world/shading/noise.h"

BEGIN_SHARED

/// One rule's plants. Each cell of an endless grid has a spot for one.
struct CoverPlan {
  float spacing;
  uint seed;
  uint firstModel;
  uint variants;
  vec2 scale;
  vec3 tint;
  float driftSize;
  /// These are `CoverHabit`'s.
  float radius;
  float tilt;
  float reach;
  float sink;
  /// 1 if it keeps off paths, water and props.
  float needsRoom;
  /// The cells that can hold any plant.
  ivec2 firstCell;
  ivec2 cellCount;
};

/// Laid out as `Instance`. A scale of 0 is no plant.
struct PlacedModel {
  vec3 position;
  float scale;
  vec4 rotation;
  vec3 tint;
  uint model;
};

/// The quaternion that turns by `yaw` radians about +Y and then tips +Y over to the unit vector `up`.
SHARED vec4 standing(vec3 up, float yaw) {
  vec3 tip = normalize(vec3(up.z, -up.x, 1.0F + up.y));
  float s = sin(0.5F * yaw);
  float c = cos(0.5F * yaw);
  return vec4(tip.x * c - tip.y * s, tip.z * s, tip.y * c + tip.x * s, tip.z * c);
}

/// The rotation `b` and then `a`.
SHARED vec4 after(vec4 a, vec4 b) {
  return vec4(a.w * vec3(b) + b.w * vec3(a) + cross(vec3(a), vec3(b)), a.w * b.w - dot(vec3(a), vec3(b)));
}

/// `tint` made lighter or darker by `lightness`, 0..1, and yellower or bluer by `yellowness`, -1..1.
SHARED vec3 shiftedTint(vec3 tint, float lightness, float yellowness) {
  return clamp(tint * mix(0.82F, 1.18F, lightness) * (1.0F + yellowness * vec3(0.26F, 0.09F, -0.12F)), 0.0F, 2.0F);
}

/// A cell's `draw`th random number, in 0..1.
SHARED float coverLot(CoverPlan plan, ivec2 cell, int draw) {
  return hashCell(ivec2(int(hashCell(cell) * 16777216.0F), int(plan.seed >> 8U) + 7919 * draw));
}

SHARED vec2 coverSpot(CoverPlan plan, ivec2 cell) {
  return (vec2(cell) + vec2(coverLot(plan, cell, 0), coverLot(plan, cell, 1))) * plan.spacing;
}

SHARED bool coverGrows(CoverPlan plan, ivec2 cell, float vigour) { return coverLot(plan, cell, 2) < vigour; }

/// The plant of a cell where one grows. `foot` is on the ground at its spot, and `room` is that of `Ground::sites`.
SHARED PlacedModel sowCover(CoverPlan plan, ivec2 cell, float vigour, vec3 foot, vec3 groundNormal, float room) {
  vec2 drifted = vec2(foot.x, foot.z) / plan.driftSize + float(plan.seed & 255U);
  // Plants are smallest where they barely hold on, and shrink to fit beside a path.
  float lushness = mix(coverLot(plan, cell, 3), smoothstep(0.15F, 0.85F, valueNoise(drifted * 2.5F)), 0.6F);
  float fullScale = mix(plan.scale.x, plan.scale.y, lushness) * mix(0.7F, 1.0F, vigour);
  float scale = mix(fullScale, min(fullScale, (room + 0.2F) / plan.radius), plan.needsRoom);
  if (scale < 0.4F * fullScale || room * plan.needsRoom < 0.0F) scale = 0.0F;
  float yellowness = 1.7F * (valueNoise(drifted + 40.0F) - 0.5F) + coverLot(plan, cell, 5) - 0.5F;
  // Each variant gathers in patches of its own.
  float variant = fract(2.0F * valueNoise(drifted * 1.5F + 80.0F) + 0.45F * coverLot(plan, cell, 6));
  PlacedModel plant = {
      foot - vec3(0, plan.sink, 0), scale,
      standing(normalize(mix(vec3(0, 1, 0), groundNormal, plan.tilt)), 2.0F * kPi * coverLot(plan, cell, 7)),
      shiftedTint(plan.tint, coverLot(plan, cell, 4), yellowness),
      plan.firstModel + min(uint(variant * float(plan.variants)), plan.variants - 1U)};
  return plant;
}

END_SHARED

#endif
