// The directions that an impostor is baked from: a hemi-octahedral grid over the upper half of the sphere.
#ifndef SYLVA_FOLIAGE_IMPOSTOR_VIEWS_H
#define SYLVA_FOLIAGE_IMPOSTOR_VIEWS_H

#include "core/shading/shared.h"

BEGIN_SHARED

/// Views along each side of the grid. View `column + row * kImpostorSide` has that cell of the atlas, from the top
/// left.
const uint kImpostorSide = 8;
const uint kImpostorViews = kImpostorSide * kImpostorSide;

/// The unit vector from the tree towards a view's camera. The views on the grid's border are level.
SHARED vec3 impostorDirection(uint view) {
  uvec2 cell = uvec2(view % kImpostorSide, view / kImpostorSide);
  vec2 square = vec2(cell) * (2.0F / float(kImpostorSide - 1u)) - 1.0F;
  vec2 diamond = vec2(square.x + square.y, square.x - square.y) * 0.5F;
  return normalize(vec3(diamond.x, max(1.0F - abs(diamond.x) - abs(diamond.y), 0.0F), diamond.y));
}

/// Three neighbouring views, and weights that sum to 1.
struct ImpostorBlend {
  uvec3 views;
  vec3 weights;
};

/// The views round a direction from the tree. The weights are cubed, so that the nearest view dominates.
SHARED ImpostorBlend impostorBlend(vec3 direction) {
  vec2 diamond =
      vec2(direction.x, direction.z) / (abs(direction.x) + max(direction.y, 0.0F) + abs(direction.z) + 1e-9F);
  float last = float(kImpostorSide - 1u);
  vec2 place = clamp((vec2(diamond.x + diamond.y, diamond.x - diamond.y) + 1.0F) * (0.5F * last), 0.0F, last);
  uvec2 cell = min(uvec2(place), uvec2(kImpostorSide - 2u));
  vec2 f = place - vec2(cell);
  uint first = cell.x + cell.y * kImpostorSide;
  vec3 weights = vec3(1.0F - max(f.x, f.y), abs(f.x - f.y), min(f.x, f.y));
  weights *= weights * weights;
  ImpostorBlend blend = {uvec3(first, first + (f.x > f.y ? 1u : kImpostorSide), first + kImpostorSide + 1u),
                         weights / (weights.x + weights.y + weights.z)};
  return blend;
}

END_SHARED

#endif
