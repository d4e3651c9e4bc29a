#pragma once

#include "gpu/graph.h"
#include "render/layout.h"
#include "render/options.h"
#include "render/probes/layout.h"

namespace sylva::render {

using namespace shading;

/// An array on the device, with room after its last element.
struct SpareRoom {
  gpu::Buffer* buffer = nullptr;
  uint32_t first = 0;
  uint32_t count = 0;
};

/// Where a sketch goes.
struct SketchRoom {
  SpareRoom placedVertices, shadedVertices, pivots, triangles, meshlets, levels, materials;
  gpu::Buffer* models = nullptr;
  gpu::Buffer* cells = nullptr;
};

/// A world, on the device.
struct DrawnScene {
  /// `scene`, the ground's maps and the texture arrays.
  gpu::Bindings bindings;
  SceneData data{};
  /// What holds `data` on the device. The probes write where their grid has moved to.
  gpu::Buffer* block = nullptr;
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
  SketchRoom sketchRoom;
};

/// The resources belong to `owner`.
DrawnScene uploadScene(gpu::FrameGraph& owner, const World& world, const Environment& environment,
                       const RenderOptions& options);

/// Changes the air and the energies. If they differ, it waits for the device.
void updateAir(DrawnScene& scene, const Environment& environment);

/// `materials` index the world's textures.
std::vector<DrawnMaterial> drawnMaterials(const World& world, std::span<const Material> materials);

}  // namespace sylva::render
