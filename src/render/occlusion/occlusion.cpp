#include "render/occlusion/occlusion.h"

#include "shaders.h"

namespace sylva::render {

const gpu::Texture& addOcclusion(const Context& context, const GBuffer& gbuffer) {
  const gpu::Texture& occlusions = context.screenTexture("occlusions", VK_FORMAT_R8G8B8A8_UNORM);
  context.addScreenPass("occlusion", embedded::occlude_comp, gbuffer.bindings + gpu::Bindings{occlusions},
                        {context.options.tier().fineShadows});
  return occlusions;
}

}  // namespace sylva::render
