#pragma once

#include <array>
#include <optional>

#include "render/layout.h"
#include "render/options.h"

namespace sylva::render {

using namespace shading;

/// How far a cascade of `count` reaches, as a share of the shadows' distance.
constexpr float cascadeEnd(uint32_t cascade, uint32_t count) {
  constexpr std::array<std::array<float, kCascades>, 2> kEnds{{{0.09F, 0.3F, 1, 1}, {0.05F, 0.14F, 0.37F, 1}}};
  return kEnds[count == kCascades ? 1 : 0][cascade];
}

/// Places the shadow views of a frame, and decides which of them are due. Those that are not stay as the last frame had
/// them, so it must be given the same `FrameData` each time.
class ShadowPlanner {
 public:
  /// `low` and `high` bound the world.
  ShadowPlanner(const RenderOptions& options, const vec3& toSun, const vec3& low, const vec3& high);

  void setEnvironment(const Environment& environment) { distance_ = shadowDistanceOf(environment, options_.tier()); }
  void setSun(const vec3& toSun) { sunAxes_ = axesOf(-toSun); }
  /// What casts shadows has changed.
  void reshape() { farShadowsSun_.reset(); }

  /// All are due after a cut. From then on they take turns, until each has been drawn since the last movement.
  void planCascades(FrameData& frame, const Camera& camera, uint32_t framesSinceCut);
  /// With `afresh`, they owe nothing to where the camera or the sun was.
  void planFarShadows(FrameData& frame, const Camera& camera, bool afresh);

 private:
  void planDraft(FrameData& frame, const Camera& camera);
  /// Half the width of a far shadow that moves, and its middle for a camera at `eye`.
  [[nodiscard]] float farShadowReach(uint32_t which) const;
  [[nodiscard]] vec3 farShadowMiddle(uint32_t which, const vec3& eye) const;
  /// Empty if the whole world's shadow is as fine.
  [[nodiscard]] View farShadowView(const FrameData& frame, uint32_t which) const;
  /// A view along the sunlight that shows `halfSize` to each side of `near`, and `depthBeyond` past it. It moves by
  /// whole texels, which keeps the shadows' edges still.
  [[nodiscard]] View shadowView(const vec3& near, vec2 halfSize, float depthBeyond) const;

  RenderOptions options_;
  /// The sun's right, up and back.
  mat3 sunAxes_;
  vec3 low_;
  vec3 high_;
  /// Where the cascades end, in metres.
  float distance_ = 0;
  std::array<bool, kCascades> cascadeIsStale_{};
  /// Where the sun was when the far shadows were drawn, and the middles of those that move.
  std::optional<vec3> farShadowsSun_;
  std::array<vec3, kMovingFarShadows> farShadowMiddles_{};
  /// The far shadow that is being drafted, and how many of its strips are yet to be drawn.
  uint32_t drafted_ = 0;
  int stripsLeft_ = 0;
};

}  // namespace sylva::render
