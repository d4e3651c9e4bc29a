#pragma once

#include <functional>

#include "reference/traced_world.h"
#include "world/sky.h"

namespace sylva::reference {

/// Linear radiance, before exposure.
struct TracedPicture {
  Image<vec3> radiance;
  /// The light that surfaces send to the camera, less what they have straight from the sun. It is not seen through the
  /// air, and the sky is black in it.
  Image<vec3> indirect;
  /// The share of each pixel's samples that met the sky.
  Image<float> sky;
};

inline constexpr int kUsualPaths = 64;

struct Take {
  Camera camera;
  ivec2 size{1};
  /// Paths for each pixel.
  int samples = kUsualPaths;
  /// It moves the mist. Plants are traced at rest.
  float time = 0;
  /// Is given the share that is done, by one thread at a time.
  std::function<void(float)> progress;
};

/// Follows light from surface to surface until it escapes or is absorbed. The air scatters once, between the camera
/// and what it sees. The same inputs give the same picture on any number of cores.
TracedPicture tracePicture(const World& world, const TracedWorld& traced, const Environment& environment,
                           const Take& take);

}  // namespace sylva::reference
