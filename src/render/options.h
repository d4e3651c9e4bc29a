#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "render/tiers.h"

namespace sylva {

/// What the picture shows: the lit scene, one of the buffers that it is made from, or one part of its lighting.
enum class DebugView { Final, Albedo, Normal, Depth, Level, Motion, Indirect, Probes, Ao, Cascades };

inline constexpr std::array<std::string_view, 10> kDebugViewNames{"final",  "albedo",   "normal", "depth", "level",
                                                                  "motion", "indirect", "probes", "ao",    "cascades"};

constexpr bool needsLight(DebugView view) { return view == DebugView::Final || view >= DebugView::Indirect; }
constexpr bool showsRadiance(DebugView view) { return needsLight(view) && view < DebugView::Ao; }

/// How long a change of level takes.
inline constexpr float kFadeSeconds = 0.5F;

struct RenderOptions {
  /// Of the finished picture.
  ivec2 size{1920, 1080};
  RenderSettings settings;
  DebugView view = DebugView::Final;
  /// Without this, a camera's depth of field is left out, and costs nothing.
  bool depthOfField = false;
  /// Levels are picked as for a picture this many times smaller.
  int supersampling = 1;
  /// Trees are drawn as groves from this many times as far as they become impostors.
  float groveErrors = 3;
  /// The most trees that the camera, or the shadows together, may consider one by one. Past it, groves come nearer.
  uint32_t treeBudget = 1U << 19U;
  /// The most meshlets that they may consider. Past it, levels get coarser.
  uint32_t meshletBudget = 1U << 21U;
  /// The most runs of 256 bunches that may be looked through for real leaves, and the most bunches that may have them.
  /// Past either, cards come nearer.
  uint32_t leafyTreeBudget = 1U << 12U;
  uint32_t bunchBudget = 1U << 13U;
  /// The most large triangles that the compute rasterizer shares out as tiles. Past it, they are drawn more slowly.
  uint32_t tileQueueSize = 1U << 21U;
  /// Gives up looks for speed: levels are coarser, ground cover stays near, and the far shadows are the only ones.
  bool hurried = false;
  /// The most vertices that `Renderer::sketch` may be given.
  uint32_t sketchVertices = 0;

  bool operator==(const RenderOptions&) const = default;

  [[nodiscard]] Tier tier() const {
    Tier tier = tierOf(settings.quality);
    if (hurried) {
      tier.errorPixels *= 2.5F;
      tier.leastRows = 0;
      tier.cascades = 0;
    }
    return tier;
  }

  [[nodiscard]] int shadowSize() const { return tier().shadowSize; }
  /// How far a level may stray for each metre of its distance, through a lens of `fov` degrees.
  [[nodiscard]] float errorPerMetre(float fov) const { return tier().errorPixels / focalPixels(fov); }
  [[nodiscard]] bool hasRealLeaves() const { return tier().cardPixels > 0 && settings.leafReach > 0; }
  /// `View::leafReach`, through that lens.
  [[nodiscard]] float leafReach(float fov) const {
    return hasRealLeaves() ? settings.leafReach * focalPixels(fov) / tier().cardPixels : 0;
  }
  [[nodiscard]] float focalPixels(float fov) const {
    return static_cast<float>(std::max(size.y / supersampling, tier().leastRows)) / (2 * std::tan(toRadians(fov) / 2));
  }

  [[nodiscard]] bool isTemporal() const { return settings.useTaa && needsLight(view); }

  /// The size that is rasterized and lit. Only the final view is ever enlarged.
  [[nodiscard]] ivec2 drawnSize() const {
    if (view != DebugView::Final) return size;
    const float scale = settings.scale > 0 ? std::max(settings.scale, 0.25F) : tier().scale;
    return glm::max(ivec2(vec2(size) * scale + 0.5F), 1);
  }

  /// The size after TAA.
  [[nodiscard]] ivec2 blendedSize() const {
    return isTemporal() && settings.scaling == Scaling::Taau ? size : drawnSize();
  }
};

}  // namespace sylva
