#pragma once

#include "core/vec.h"

// The Earth's air on a clear day, with the model and coefficients of Hillaire 2020, seen from 400 m above the sea. Both
// functions give shares of the sun's irradiance above the air.

namespace sylva {

vec3 sunlightThroughAir(const vec3& toSun);

/// The radiance that the air scatters, once or many times, from a direction at or above the horizon.
vec3 skylightFrom(const vec3& direction, const vec3& toSun);

}  // namespace sylva
