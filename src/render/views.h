#pragma once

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

/// How many places the jitter takes before it repeats, while things move: about 8 for each finished pixel.
uint32_t jitterLength(float scale);

/// A change of level takes this many frames: `kFadeSeconds`, at 60 a second.
inline constexpr auto kFadeFrames = static_cast<size_t>(kFadeSeconds * 60);

/// Turns a camera and a time into what the shaders need of each frame, and decides which shadows are due.
class FramePlanner {
 public:
  /// `low` and `high` bound the world.
  FramePlanner(const RenderOptions& options, const Environment& environment, const vec3& toSun, const vec3& low,
               const vec3& high);

  /// The next frame owes nothing to the last. Until it moves, the camera is taken to have come from `cameFrom`. A
  /// resting picture is held once it has settled, but not before it has `samples`.
  void cut(const std::optional<vec3>& cameFrom, uint32_t samples = 0);
  /// A cut that keeps the far shadows, where they still serve.
  void resume();
  void setEnvironment(const Environment& environment);
  void setSun(const vec3& toSun);
  /// What casts shadows has changed.
  void reshape();
  /// The next frame's light is not the last one's.
  void relight() { relit_ = true; }
  void forceLevel(int level);
  void holdExposure(std::optional<float> stops) { heldStops_ = stops; }

  const FrameData& plan(const Camera& camera, float time);

 private:
  vec3 trailingEye(const Camera& camera, bool moved);
  void planCamera(const Camera& camera);
  void planLens(const Camera& camera, float time);
  void planCascades(const Camera& camera, bool still);
  void planFarShadows(const Camera& camera);
  void planDraft(const Camera& camera);
  /// Half the width of a far shadow that moves, and its middle for a camera at `eye`.
  [[nodiscard]] float farShadowReach(uint32_t which) const;
  [[nodiscard]] vec3 farShadowMiddle(uint32_t which, const vec3& eye) const;
  /// Empty if the whole world's shadow is as fine.
  [[nodiscard]] View farShadowView(uint32_t which) const;
  /// A view along the sunlight that shows `halfSize` to each side of `near`, and `depthBeyond` past it. It moves by
  /// whole texels, which keeps the shadows' edges still.
  [[nodiscard]] View shadowView(const vec3& near, vec2 halfSize, float depthBeyond) const;

  RenderOptions options_;
  Environment environment_;
  /// The sun's right, up and back.
  mat3 sunAxes_;
  vec3 low_;
  vec3 high_;
  FrameData frame_{};
  Camera lastCamera_;
  /// The camera's last places, oldest at `framesSinceCut_`.
  std::array<vec3, kFadeFrames> trail_{};
  std::optional<vec3> cameFrom_;
  /// Where the sun was when the far shadows were drawn, and the middles of those that move.
  std::optional<vec3> farShadowsSun_;
  std::array<vec3, kMovingFarShadows> farShadowMiddles_{};
  /// The far shadow that is being drafted, and how many of its strips are yet to be drawn.
  uint32_t drafted_ = 0;
  int stripsLeft_ = 0;
  std::optional<float> heldStops_;
  bool movedSinceCut_ = false;
  bool relit_ = false;
  bool resumes_ = false;
  uint32_t samples_ = 0;
  uint32_t framesSinceCut_ = 0;
  uint32_t framesAveraged_ = 0;
  std::array<bool, kCascades> cascadeIsStale_{};
};

}  // namespace sylva::render
