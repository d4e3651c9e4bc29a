#pragma once

#include "core/image.h"
#include "world/settings.h"

namespace sylva {

/// Daylight, balanced so that the sun overhead is white and gives an irradiance of `kNoonIrradiance`.
struct Sky {
  vec3 toSun{0, 1, 0};
  /// On a surface square to the sun.
  vec3 sunIrradiance{0};
  /// The sky without the sun's disc. A column's place in 0..1 is its bearing from the sun's over 180 degrees, and a
  /// row's is the square root of its elevation over 90 degrees.
  Image<vec4> radiance;
};

inline constexpr float kNoonIrradiance = 10;

/// Scatters sunlight through the Earth's air (the coefficients of Hillaire 2020). Light scattered more than once is
/// approximated as a fixed share, equal in all directions.
Sky computeSky(const Environment& environment);

}  // namespace sylva
