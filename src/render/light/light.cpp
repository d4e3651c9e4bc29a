#include "render/light/light.h"

#include "shaders.h"

namespace sylva::render {

const gpu::Texture& addLight(const Context& context, const GBuffer& gbuffer, const gpu::Texture& shadowMaps,
                             const gpu::Bindings& probes) {
  const gpu::Texture& lit = context.screenTexture("lit", VK_FORMAT_R16G16B16A16_SFLOAT);
  context.addScreenPass("light", embedded::light_comp, gbuffer.bindings + probes + gpu::Bindings{shadowMaps, lit});
  return lit;
}

}  // namespace sylva::render
