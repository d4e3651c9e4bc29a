#pragma once

#include "gpu/graph.h"
#include "render/layout.h"
#include "world/settings.h"
#include "world/world.h"

namespace sylva::render {

using namespace shading;

/// A world, on the device.
struct DrawnScene {
  /// `scene`, the ground's weights and the texture arrays.
  gpu::Bindings bindings;
  SceneData data{};
  /// A box round every instance.
  vec3 low{0};
  vec3 high{0};
  /// The meshlets of all instances, each at its finest level and each at its coarsest.
  size_t finestMeshlets = 0;
  size_t coarsestMeshlets = 0;
};

/// The resources belong to `owner`.
DrawnScene uploadScene(gpu::FrameGraph& owner, const World& world, const Environment& environment, float probeSpacing);

}  // namespace sylva::render
