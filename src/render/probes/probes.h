#pragma once

#include "render/probes/store.h"
#include "render/scene/drawn_scene.h"
#include "render/sky/daylight.h"

namespace sylva::render {

/// The probes, and what it takes to trace them again. The scene and the daylight must outlive them.
class Probes {
 public:
  /// They are lit when this returns.
  Probes(gpu::Device& device, const World& world, const DrawnScene& scene, const Daylight& sun, int rays, int bounces,
         const ProbeStore& store);

  /// What `probes.glsl` and `canopy.glsl` read.
  [[nodiscard]] const gpu::Bindings& bindings() const { return bindings_; }
  [[nodiscard]] size_t memorySize() const { return graph_.memorySize(); }

  /// The tiles nearest to `eye` will follow first.
  void sunHasMoved(const vec3& eye);
  /// Starts on a few more tiles, without waiting. False if none is behind the sun.
  bool follow();
  /// If the sun has moved, traces all afresh, so that they owe nothing to where it was.
  void settle();

 private:
  void addPasses(const gpu::Bindings& bindings, bool hasProps);
  void bake();
  /// Runs the step for the tiles from `first` on.
  void run(ProbeStep step, size_t first);
  void sweep(const ProbeStep& step);
  [[nodiscard]] ProbeStep tracing(int rays, uint32_t seed) const;

  /// Each tile's place in the world, and then its texels.
  [[nodiscard]] std::string save() const;
  void load(std::string_view bytes);

  gpu::FrameGraph graph_;
  ProbeGrid grid_;
  int rays_;
  int bounces_;
  gpu::Texture* raw_ = nullptr;
  gpu::Texture* smooth_ = nullptr;
  gpu::Bindings bindings_;
  /// In the order of their turns.
  std::vector<ivec2> tiles_;
  size_t nextTile_ = 0;
  size_t stepsBehind_ = 0;
  bool canopyIsLit_ = false;
  bool settled_ = true;
};

}  // namespace sylva::render
