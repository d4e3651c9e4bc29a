#include "render/light/light.h"

#include "shaders.h"

namespace sylva::render {

gpu::Bindings addSoftLight(const Context& context, const gpu::Bindings& inputs) {
  gpu::Bindings light{context.screenTexture("softLight", VK_FORMAT_R16G16B16A16_SFLOAT),
                      context.screenTexture("bouncedLight", VK_FORMAT_R16G16B16A16_SFLOAT)};
  context.addScreenPass("probes", embedded::soft_light_comp, inputs + light);
  return light;
}

const gpu::Texture& addLight(const Context& context, const gpu::Bindings& inputs) {
  const gpu::Texture& lit = context.screenTexture("lit", VK_FORMAT_R16G16B16A16_SFLOAT, gpu::Sampling::Linear);
  if (context.options.view == DebugView::Final) {
    context.addScreenPass("light", embedded::light_comp, inputs + gpu::Bindings{lit});
  } else {
    context.addScreenPass("view", embedded::show_light_comp, inputs + gpu::Bindings{lit},
                          {static_cast<uint32_t>(context.options.view)});
  }
  return lit;
}

}  // namespace sylva::render
