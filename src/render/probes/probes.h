#pragma once

#include <memory>

#include "render/probes/canopy_worker.h"
#include "render/probes/store.h"
#include "render/probes/tracer.h"

namespace sylva::render {

/// Keeps the probes lit, as the sun moves and, in a wide world, the camera. The scene and the daylight must outlive
/// them.
class Probes {
 public:
  /// Unless they follow the camera, they are lit when this returns.
  Probes(gpu::Device& device, const World& world, const DrawnScene& scene, const Daylight& sun, int rays, int bounces,
         ProbeStore store);

  [[nodiscard]] const gpu::Bindings& bindings() const { return tracer_->bindings(); }
  [[nodiscard]] size_t memorySize() const { return tracer_->memorySize(); }
  /// From the world to their first light.
  [[nodiscard]] double firstSeconds() const { return firstSeconds_; }
  double takeMilliseconds() { return tracer_->takeMilliseconds(); }
  [[nodiscard]] bool areBehind() const { return stepsBehind_ > 0 || slide_ != ivec2(0); }

  /// The tiles nearest to `eye` will follow first.
  void sunHasMoved(const vec3& eye);
  /// Starts on a little more of what is due, without waiting, unless the camera has left them far behind. False if that
  /// changes no light.
  bool follow(const vec3& eye);
  /// If anything has moved, traces all afresh, so that they owe nothing to where it was.
  void settle(const vec3& eye);

 private:
  /// The `ProbeGrid::firstTile` that would have `eye` in the middle, as far as the world allows.
  [[nodiscard]] vec2 firstTileFor(const vec3& eye) const;
  void lightAfresh(ivec2 firstTile);
  void bake();
  void sweep(const ProbeTracer::Tracing& tracing);
  void relightCanopy();
  void startSlide(ivec2 way);
  /// False while the new tiles' canopy is being made.
  bool continueSlide();

  const DrawnScene& scene_;
  const Daylight& sun_;
  int rays_;
  int bounces_;
  /// Only the first light is filed, since a film would fill the cache.
  ProbeStore store_;
  Image<float> land_;
  PropTree props_;
  std::unique_ptr<CanopyMaker> maker_;
  std::unique_ptr<CanopyWorker> worker_;
  std::unique_ptr<ProbeTracer> tracer_;
  double firstSeconds_ = 0;
  bool everLit_ = false;
  bool canopyIsLit_ = false;
  bool settled_ = false;

  /// In the order of their turns in following the sun.
  std::vector<ivec2> tiles_;
  size_t nextTile_ = 0;
  size_t stepsBehind_ = 0;

  /// The move in hand: its way, the new row of tiles and then the one within it, and the steps that are done.
  ivec2 slide_{0};
  std::vector<ivec2> edge_;
  size_t slideSteps_ = 0;
};

}  // namespace sylva::render
