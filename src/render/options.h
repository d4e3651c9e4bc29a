#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "world/settings.h"

namespace sylva {

/// What the picture shows: the lit scene, or one of the buffers that it is made from.
enum class DebugView { Final, Albedo, Normal, Depth, Level, Motion };

inline constexpr std::array<std::string_view, 6> kDebugViewNames{"final", "albedo", "normal",
                                                                 "depth", "level",  "motion"};

/// What radiance is multiplied by at an exposure of 1. It puts sunlit leaves near middle grey.
inline constexpr float kDaylightExposure = 1.5F;

/// How long a change of level takes.
inline constexpr float kFadeSeconds = 0.5F;

/// What a `Quality` stands for.
struct Tier {
  /// How far a level may stray from full detail, in pixels.
  float errorPixels;
  int shadowSize;
  /// In metres.
  float probeSpacing;
  int textureSize;
  /// The frames that a still is made from.
  int samples;
};

constexpr Tier tierOf(Quality quality) {
  constexpr std::array<Tier, 4> kTiers{{
      {4, 512, 6, 256, 4},
      {3, 1024, 4, 512, 8},
      {2, 2048, 2, 1024, 32},
      {1, 2048, 2, 1024, 64},
  }};
  return kTiers[static_cast<size_t>(quality)];
}

struct RenderOptions {
  ivec2 size{1920, 1080};
  RenderSettings settings;
  DebugView view = DebugView::Final;
  /// The most meshlets that the camera, or the shadows together, may consider. Past it, levels get coarser.
  uint32_t meshletBudget = 1U << 21U;
  /// The most large triangles that the compute rasterizer shares out as tiles. Past it, they are drawn more slowly.
  uint32_t tileQueueSize = 1U << 21U;

  /// The width of a shadow map; 0 suits it to the tier and the picture.
  int shadowWidth = 0;

  /// A small picture could not show what its tier's shadows hold.
  [[nodiscard]] int shadowSize() const {
    if (shadowWidth > 0) return shadowWidth;
    const auto enough = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max({size.x, size.y, 256}))));
    return std::min(tierOf(settings.quality).shadowSize, enough);
  }

  [[nodiscard]] bool isTemporal() const { return settings.useTaa && view == DebugView::Final; }
};

}  // namespace sylva
