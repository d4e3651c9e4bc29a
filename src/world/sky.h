#pragma once

#include <vector>

#include "core/image.h"
#include "world/settings.h"
#include "world/shading/clouds.h"
#include "world/shading/harmonics.h"

namespace sylva {

/// Daylight. The atmosphere's is balanced so that the sun overhead is white and gives `kNoonIrradiance`.
struct Sky {
  vec3 toSun{0, 1, 0};
  /// On a surface square to the sun.
  vec3 sunIrradiance{0};
  /// In radians.
  float sunRadius = 0;
  /// Equirectangular, and without the sun or `clouds`. Below the horizon, the atmosphere's is as at the horizon.
  Image<vec3> radiance;
  /// The bearing of its middle column, in radians.
  float turn = 0;
  /// None with a panorama, whose clouds are in its picture.
  shading::Clouds clouds{};
  /// `radiance` with the clouds, 64 pixels wide.
  Image<vec3> soft;

  /// With the clouds, as they are seen from `eye`.
  [[nodiscard]] vec3 radianceFrom(const vec3& direction, const vec3& eye = vec3(0), float jitter = 0.5F) const;
};

inline constexpr float kNoonIrradiance = 10;

/// From the panorama, or from the atmosphere if that is empty.
Sky computeSky(const Environment& environment, const Image<vec3>& panorama = {});

/// The sky's light without the sun, above level ground of this albedo that the two of them light.
shading::Harmonics lightInTheOpen(const Sky& sky, const vec3& groundAlbedo);

inline constexpr ivec2 kGlossySkySize{32, 16};
inline constexpr int kGlossySkyLevels = 4;

/// That light as a coat mirrors it (Karis 2013), laid out as `Sky::radiance`: a picture for each roughness of 1/4, 2/4,
/// 3/4 and 1 in turn.
std::vector<vec4> prefilterSky(const Sky& sky, const vec3& groundAlbedo);

}  // namespace sylva
