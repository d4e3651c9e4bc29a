#pragma once

#include <array>
#include <optional>

#include "render/shadow/planner.h"

namespace sylva::render {

/// How many places the jitter takes before it repeats, while things move: about 8 for each finished pixel.
uint32_t jitterLength(float scale);

/// A change of level takes this many frames: `kFadeSeconds`, at 60 a second.
inline constexpr auto kFadeFrames = static_cast<size_t>(kFadeSeconds * 60);

/// Turns a camera and a time into what the shaders need of each frame.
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

  RenderOptions options_;
  Environment environment_;
  ShadowPlanner shadows_;
  FrameData frame_{};
  Camera lastCamera_;
  /// A ring of the camera's last places. `framesSinceCut_` points at the oldest.
  std::array<vec3, kFadeFrames> trail_{};
  std::optional<vec3> cameFrom_;
  std::optional<float> heldStops_;
  bool movedSinceCut_ = false;
  bool relit_ = false;
  bool resumes_ = false;
  uint32_t samples_ = 0;
  uint32_t framesSinceCut_ = 0;
  uint32_t framesAveraged_ = 0;
};

}  // namespace sylva::render
