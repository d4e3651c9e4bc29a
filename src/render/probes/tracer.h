#pragma once

#include "render/probes/props.h"
#include "render/scene/drawn_scene.h"
#include "render/sky/daylight.h"

namespace sylva::render {

/// The probes' textures on the device, and the steps that work on them. No step is waited for.
class ProbeTracer {
 public:
  /// No step may trace more than `mostRays`.
  ProbeTracer(gpu::Device& device, const DrawnScene& scene, const Daylight& sun, const Image<float>& land,
              const PropTree& props, int mostRays);

  /// What `probes.glsl` and `canopy.glsl` read.
  [[nodiscard]] const gpu::Bindings& bindings() const { return bindings_; }
  [[nodiscard]] size_t memorySize() const { return graph_.memorySize(); }
  [[nodiscard]] const ProbeGrid& grid() const { return grid_; }

  /// A move of one tile keeps what the grid holds, and any other leaves it all to be filled.
  void move(ivec2 firstTile);

  /// All but the last are as in `ProbeStep`.
  struct Tracing {
    int rays = 0;
    uint32_t seed = 0;
    bool newSun = false;
    float kept = 0;
    /// With no rays, the probes go dark. Otherwise they would stay as they are.
    bool putsOut = false;
  };

  // These work on the `kStepTiles` tiles from `first` on, which count from the grid's first.
  void fill(std::span<const ivec2> tiles, size_t first, std::span<const CanopyTile> canopies);
  /// Traces the probes, unless it has no rays, and then lights the canopy with them.
  void trace(std::span<const ivec2> tiles, size_t first, const Tracing& tracing);

  void finish();
  /// The GPU's time for the steps that have ended since this was last asked, or since `finish`.
  double takeMilliseconds();

  /// The probes alone, for the same grid.
  [[nodiscard]] std::string save() const;
  void load(std::string_view bytes);

 private:
  void run(ProbeStep step, std::span<const ivec2> tiles = {}, size_t first = 0);
  void waitForSlot();

  gpu::FrameGraph graph_;
  ProbeGrid grid_;
  gpu::Texture* raw_ = nullptr;
  gpu::Texture* smooth_ = nullptr;
  /// `kStepTiles` for each of the graph's slots.
  gpu::Buffer* staged_ = nullptr;
  gpu::Bindings bindings_;
  size_t steps_ = 0;
  size_t stepsRunning_ = 0;
  double milliseconds_ = 0;
};

}  // namespace sylva::render
