#pragma once

#include <array>
#include <vector>

#include "gpu/device.h"
#include "world/settings.h"
#include "world/world.h"

namespace sylva {

inline constexpr std::array<std::string_view, 3> kSightNames{"front", "behind", "above"};

inline constexpr int kRealLeaves = -1;

/// How a level differs from full detail where it takes over, as shares of full detail's figures.
struct LevelMatch {
  /// `kRealLeaves`, or from 1 on.
  int level = 0;
  size_t triangles = 0;
  /// In metres from the tree's middle, for a picture of 2560 x 1440 and 55 degrees at `high`.
  float distance = 0;
  /// For each of `kSightNames`: lit from the front, lit from behind, and seen from above.
  std::array<float, 3> coverage{};
  /// The distance between the mean colours of the covered pixels, in linear RGB.
  std::array<float, 3> colour{};
  /// The change in their luminance, which says which way the colour is off.
  std::array<float, 3> brightness{};
  /// The area of the shadow.
  float shadow = 0;
};

/// Draws the world's first tree alone against the sky, at each level but the finest and at full detail. If it has
/// sprigs, it is first drawn with real leaves throughout. A pixel is as large as in the picture that
/// `LevelMatch::distance` is for, unless the tree would then not fit in `pictureSize`.
std::vector<LevelMatch> matchLevels(gpu::Device& device, World world, Environment environment, int pictureSize);

}  // namespace sylva
