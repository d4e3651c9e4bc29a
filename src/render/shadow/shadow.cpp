#include "render/shadow/shadow.h"

#include "shaders.h"

namespace sylva::render {

const gpu::Texture& addShadows(const Context& context, const TileQueue& queue, const gpu::Buffer& pyramid) {
  const Culled casters = addInstanceCulling(context, Views::Shadows);
  const RasterTargets targets = makeRasterTargets(context, Views::Shadows);
  addMeshletCulling(context, casters, Phase::Early, pyramid);
  addRaster(context, casters, Phase::Early, targets, queue);

  gpu::TextureInfo info = targets.depth->info();
  info.format = VK_FORMAT_R32_SFLOAT;
  info.writer = gpu::Writer::Compute;
  const gpu::Texture& maps = context.graph.texture("shadowMaps", info);
  context.graph.add("shadow merge", gpu::Dispatch{embedded::merge_shadows_comp,
                                                  context.shared + targets.bindings() + gpu::Bindings{maps},
                                                  {info.size, 1},
                                                  {context.usesCompute()}});
  return maps;
}

}  // namespace sylva::render
