#pragma once

#include <array>

#include "world/settings.h"

namespace sylva {

/// What a `Quality` stands for.
struct Tier {
  /// The share of each side of the picture that is drawn.
  float scale;
  /// How far a level may stray from full detail, in pixels of the finished picture.
  float errorPixels;
  /// A picture with fewer rows takes the levels of one with this many, so that it shows the same forest.
  int leastRows;
  /// A card that is wider than this on the finished picture gives way to real leaves; with 0, none does.
  float cardPixels;
  int textureSize;
  /// Multiplies how far from the camera there is ground cover.
  float coverReach;
  uint32_t cascades;
  int shadowSize;
  /// In metres.
  float shadowDistance;
  /// PCSS and contact shadows.
  bool fineShadows;
  /// In metres.
  float probeSpacing;
  int probeRays;
  /// The air's cells along the picture's longer side.
  int airCells;
  /// Water mirrors what is on the picture, and not only the canopy's cells.
  bool screenReflections;
  GlowQuality glow;
  uint32_t bokehTaps;
  /// The frames that a still is made from.
  int samples;
};

constexpr Tier tierOf(Quality quality) {
  using enum GlowQuality;
  // clang-format off
  constexpr std::array<Tier, 4> kTiers{{
      // Levels, leaves, textures, cover  Shadows              Probes   Air  Water  Lens          Still
      {0.67F, 4,   0,   0,  256, 0.4F,    3,  512,  60, false, 6,  96,  120, false, Standard, 12,  8},
      {0.75F, 3, 360,   0,  512, 0.6F,    3, 1024,  90, false, 4, 128,  160, false, Standard, 16, 16},
      {0.75F, 2, 720, 140, 1024, 0.8F,    4, 2048, 140, true,  2, 192,  320, true,  High,     16, 64},
      {1.00F, 1, 720,  56, 1024, 1.2F,    4, 2048, 140, true,  2, 384,  480, true,  High,     32, 64},
  }};
  // clang-format on
  return kTiers[static_cast<size_t>(quality == Quality::Auto ? Quality::High : quality)];
}

inline float shadowDistanceOf(const Environment& environment, const Tier& tier) {
  return environment.shadowMaxDistance > 0 ? std::max(environment.shadowMaxDistance, 10.0F) : tier.shadowDistance;
}

}  // namespace sylva
