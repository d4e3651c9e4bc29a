#pragma once

#include <optional>

#include "render/layout.h"
#include "render/options.h"

namespace sylva::render {

using namespace shading;

/// The camera's near plane, in metres.
inline constexpr float kNear = 0.05F;

/// Where each cascade ends, in metres along the camera's axis.
inline constexpr std::array<float, kCascades> kCascadeEnds{8, 24, 70, 240};

/// A change of level takes this many frames: `kFadeSeconds`, at 60 a second.
inline constexpr auto kFadeFrames = static_cast<size_t>(kFadeSeconds * 60);

/// Turns a camera and a time into what the shaders need of each frame, and decides which shadows are due.
class FramePlanner {
 public:
  /// `low` and `high` bound the world.
  FramePlanner(const RenderOptions& options, const Environment& environment, const vec3& low, const vec3& high);

  /// The next frame owes nothing to the last. Until it moves, the camera is taken to have come from `cameFrom`.
  void cut(const std::optional<vec3>& cameFrom);
  void setWind(float strength, float bearing);
  void forceLevel(int level);

  const FrameData& plan(const Camera& camera, float time);

 private:
  vec3 trailingEye(const Camera& camera, bool moved);
  void planCamera(const Camera& camera);
  void planCascades(const Camera& camera, bool still);
  /// A view along the sunlight that shows `halfSize` to each side of `centre`, and `depthBeyond` past it.
  [[nodiscard]] View shadowView(const vec3& centre, vec2 halfSize, float depthBeyond) const;

  RenderOptions options_;
  Environment environment_;
  Tier tier_;
  /// The sun's right, up and back.
  mat3 sunAxes_;
  vec3 low_;
  vec3 high_;
  FrameData frame_{};
  Camera lastCamera_;
  /// The camera's last places, oldest at `framesSinceCut_`.
  std::array<vec3, kFadeFrames> trail_{};
  std::optional<vec3> cameFrom_;
  bool farShadowDrawn_ = false;
  uint32_t framesSinceCut_ = 0;
  uint32_t framesAveraged_ = 0;
  std::array<bool, kCascades> cascadeIsStale_{};
};

}  // namespace sylva::render
