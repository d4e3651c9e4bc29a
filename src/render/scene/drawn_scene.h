#pragma once

#include "gpu/graph.h"
#include "render/layout.h"
#include "render/options.h"
#include "render/probes/layout.h"

namespace sylva::render {

using namespace shading;

/// A world, on the device.
struct DrawnScene {
  /// `scene`, the ground's maps and the texture arrays.
  gpu::Bindings bindings;
  SceneData data{};
  /// What holds `data` on the device. The probes write where their grid has moved to.
  const gpu::Buffer* block = nullptr;
  ProbePlan probePlan{};
  /// A box round every instance.
  vec3 low{0};
  vec3 high{0};
  /// The meshlets of all instances at their finest, sown ones too.
  size_t finestMeshlets = 0;
  /// The cells that can be drawn as groves.
  size_t groveCells = 0;
  /// At their coarsest: those of all other cells, and of the ground cover's slots.
  size_t coarsestMeshlets = 0;
  size_t coverMeshlets = 0;
  const gpu::Buffer* sownInstances = nullptr;
  const gpu::Buffer* sownSprigs = nullptr;
  /// The `Quota`s of the search for real leaves.
  const gpu::Buffer* leafyTreeQuota = nullptr;
  const gpu::Buffer* bunchQuota = nullptr;
  std::vector<CoverWindow> coverWindows;
  /// Every meshlet of the water, whose instances follow those that are culled.
  std::vector<Entry> water;
  Image<Rgba8> macro;
};

/// The resources belong to `owner`.
DrawnScene uploadScene(gpu::FrameGraph& owner, const World& world, const Environment& environment,
                       const RenderOptions& options);

}  // namespace sylva::render
