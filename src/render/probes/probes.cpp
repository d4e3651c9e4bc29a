#include "render/probes/probes.h"

#include <algorithm>

#include "render/probes/canopy.h"
#include "shaders.h"

namespace sylva::render {
namespace {

constexpr int kProbeLayers = 10;
constexpr int kCanopyLayers = 24;
constexpr int kMaxColumns = 256;
/// The rays of each bounce. Only the last one's noise would show.
constexpr std::array<uint32_t, 3> kRays{12, 12, 80};

gpu::TextureInfo volume(VkFormat format, gpu::Writer writer, const ivec3& size) {
  return {format, ivec2(size), writer, gpu::Sampling::Linear, gpu::Shape::Volume, size.z};
}

}  // namespace

gpu::Bindings bakeProbes(const Context& context, const World& world) {
  const float spacing = tierOf(context.options.settings.quality).probeSpacing;
  const int columns = std::clamp(static_cast<int>(context.scene.data.canopySize / spacing), 8, kMaxColumns);
  const ivec3 grid(columns, columns, kProbeLayers);
  gpu::Bindings probes;
  for (const char* name : {"probeMeans", "probesX", "probesY", "probesZ"}) {
    probes.emplace_back(context.graph.texture(name, volume(VK_FORMAT_R16G16B16A16_SFLOAT, gpu::Writer::Compute, grid)));
  }

  gpu::FrameGraph bake(context.graph.device());
  const Canopy canopy = buildCanopy(world, {columns, columns, kCanopyLayers}, context.scene.data.canopySize,
                                    context.scene.data.canopyHeight);
  gpu::Texture& matter =
      bake.texture("canopy", volume(VK_FORMAT_R32G32B32A32_SFLOAT, gpu::Writer::Upload, canopy.size));
  matter.upload(canopy.cells);
  const gpu::Bindings bindings =
      context.scene.bindings + probes +
      gpu::Bindings{
          matter, bake.texture("canopyGlow", volume(VK_FORMAT_R16G16B16A16_SFLOAT, gpu::Writer::Compute, canopy.size)),
          bake.texture("groundGlow", {.size = ivec2(columns)})};
  for (const uint32_t rays : kRays) {
    bake.add("light canopy", gpu::Dispatch{embedded::light_canopy_comp, bindings, canopy.size});
    bake.add("trace probes", gpu::Dispatch{embedded::trace_probes_comp, bindings, grid, {rays}});
  }
  bake.run();
  bake.finish();
  return probes;
}

}  // namespace sylva::render
