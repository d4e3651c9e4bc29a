#include "render/shadow/shadow.h"

#include "shaders.h"

namespace sylva::render {

Shadows addShadows(const Context& context, const TileQueue& queue, const gpu::Buffer& pyramid) {
  const Culled casters = addInstanceCulling(context, Views::Shadows);
  const RasterTargets targets = makeRasterTargets(context, Views::Shadows);
  addMeshletCulling(context, casters, Phase::Early, pyramid);
  addRaster(context, casters, Phase::Early, targets, queue);

  const gpu::TextureInfo info{VK_FORMAT_R32_SFLOAT,   ivec2(targets.size), gpu::Writer::Compute,
                              gpu::Sampling::Nearest, gpu::Shape::Array,   targets.size.z};
  const gpu::Texture& maps = context.graph.texture("shadowMaps", info);
  context.addPass("shadow copy", embedded::keep_shadows_comp, info.size, targets.bindings() + gpu::Bindings{maps},
                  {context.usesCompute()});
  return {&maps, casters.state};
}

const gpu::Texture& addShadowFilter(const Context& context, const gpu::Bindings& inputs) {
  const gpu::Texture& shares = context.screenTexture("sunShares", VK_FORMAT_R32_SFLOAT);
  context.addScreenPass("shadow filter", embedded::filter_shadows_comp, inputs + gpu::Bindings{shares},
                        {context.options.tier().fineShadows});
  return shares;
}

}  // namespace sylva::render
