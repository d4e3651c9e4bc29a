#pragma once

#include "render/layout.h"
#include "render/options.h"

namespace sylva::render {

using namespace shading;

/// The camera's near plane, in metres.
inline constexpr float kNear = 0.05F;

/// Turns a camera and a time into what the shaders need of each frame, and decides which shadows are due.
class FramePlanner {
 public:
  /// `low` and `high` bound the world.
  FramePlanner(const RenderOptions& options, const Environment& environment, const vec3& low, const vec3& high);

  /// The next frame owes nothing to the last.
  void cut() { framesSinceCut_ = 0; }

  const FrameData& plan(const Camera& camera, float time);

 private:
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
  bool farShadowDrawn_ = false;
  uint32_t framesSinceCut_ = 0;
  uint32_t framesAveraged_ = 0;
  std::array<bool, kCascades> cascadeIsStale_{};
};

}  // namespace sylva::render
