#pragma once

#include "gpu/graph.h"
#include "render/layout.h"
#include "render/tiers.h"
#include "world/world.h"

namespace sylva::render {

using namespace shading;

/// A world, on the device.
struct DrawnScene {
  /// `scene`, the ground's maps and the texture arrays.
  gpu::Bindings bindings;
  SceneData data{};
  /// A box round every instance.
  vec3 low{0};
  vec3 high{0};
  /// The meshlets of all instances, each at its finest level and each at its coarsest.
  size_t finestMeshlets = 0;
  size_t coarsestMeshlets = 0;
  /// Those that are not counted in the coarsest: of the ground cover's slots.
  size_t coverMeshlets = 0;
  const gpu::Buffer* instances = nullptr;
  std::vector<CoverWindow> coverWindows;
  /// Every meshlet of the water, whose instances follow those that are culled.
  std::vector<Entry> water;
  Image<Rgba8> macro;
};

/// The resources belong to `owner`.
DrawnScene uploadScene(gpu::FrameGraph& owner, const World& world, const Environment& environment, const Tier& tier);

}  // namespace sylva::render
