#pragma once

#include <vector>

#include "world/world.h"

namespace sylva::render {

/// The leaves and wood in one small box of a model.
struct Speck {
  vec3 position{0};
  /// The area that they show to a level ray, and to an upright one.
  vec2 shown{0};
  /// The area that they show to the mean ray: times the share of its light that they scatter, and then alone.
  vec4 scattering{0};
};

/// Of the finest level.
std::vector<Speck> specksOf(const World& world, const Model& model);

/// The share of soft light that a rough surface gives back, coat and all.
vec3 diffuseAlbedo(const vec3& body);

}  // namespace sylva::render
