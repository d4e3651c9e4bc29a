#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "world/settings.h"

namespace sylva {

/// What the picture shows: the lit scene, one of the buffers that it is made from, or one part of its lighting.
enum class DebugView { Final, Albedo, Normal, Depth, Level, Motion, Indirect, Probes, Ao, Cascades };

inline constexpr std::array<std::string_view, 10> kDebugViewNames{"final",  "albedo",   "normal", "depth", "level",
                                                                  "motion", "indirect", "probes", "ao",    "cascades"};

constexpr bool needsLight(DebugView view) { return view == DebugView::Final || view >= DebugView::Indirect; }
constexpr bool showsRadiance(DebugView view) { return needsLight(view) && view < DebugView::Ao; }

/// How long a change of level takes.
inline constexpr float kFadeSeconds = 0.5F;

/// What a `Quality` stands for.
struct Tier {
  /// How far a level may stray from full detail, in pixels.
  float errorPixels;
  /// A picture with fewer rows takes the levels of one with this many, so that it shows the same forest.
  int leastRows;
  int shadowSize;
  /// In metres.
  float probeSpacing;
  int probeRays;
  /// The air's cells along the picture's longer side.
  int airCells;
  int textureSize;
  /// The frames that a still is made from.
  int samples;
};

constexpr Tier tierOf(Quality quality) {
  constexpr std::array<Tier, 4> kTiers{{
      {4, 0, 512, 6, 96, 160, 256, 4},
      {3, 0, 1024, 4, 128, 240, 512, 8},
      {2, 720, 2048, 2, 192, 320, 1024, 32},
      {1, 720, 2048, 2, 384, 480, 1024, 64},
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

  [[nodiscard]] int shadowSize() const { return tierOf(settings.quality).shadowSize; }
  /// How far a level may stray for each metre of its distance, through a lens of `fov` degrees.
  [[nodiscard]] float errorPerMetre(float fov) const {
    const Tier tier = tierOf(settings.quality);
    return tier.errorPixels * 2 * std::tan(toRadians(fov) / 2) / static_cast<float>(std::max(size.y, tier.leastRows));
  }

  [[nodiscard]] bool isTemporal() const { return settings.useTaa && needsLight(view); }
};

}  // namespace sylva
