#pragma once

#include "core/noise.h"
#include "core/shading/material.h"
#include "reference/traced_world.h"

namespace sylva::reference {

struct LitPoint {
  shading::SurfacePoint surface;
  vec3 position;
  /// The triangle's own normal, on the viewer's side.
  vec3 facing;
  /// What the relief in its maps leaves of the soft light. Nothing baked from a crown's shape is in it.
  float occlusion;
  bool thin;

  /// Where a ray in this direction starts, clear of the triangle.
  [[nodiscard]] vec3 departure(const vec3& direction) const;
};

/// The frame's material at a hit, with a card's true normal in place of its rounded one.
LitPoint surfaceAt(const World& world, const Hit& hit, const vec3& toViewer, Random& random);

}  // namespace sylva::reference
