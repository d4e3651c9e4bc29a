#include "render/display/display.h"

#include "shaders.h"

namespace sylva::render {

const gpu::Texture& addTonemap(const Context& context, const gpu::Binding& blended, Tonemapper tonemapper) {
  const gpu::Texture& picture = context.screenTexture("picture", VK_FORMAT_R8G8B8A8_UNORM);
  context.addScreenPass("tonemap", embedded::tonemap_comp, {blended, picture},
                        {tonemapper == Tonemapper::Agx && showsRadiance(context.options.view)});
  return picture;
}

const gpu::Texture& addBufferView(const Context& context, const GBuffer& gbuffer) {
  const gpu::Texture& picture = context.screenTexture("picture", VK_FORMAT_R8G8B8A8_UNORM);
  context.addScreenPass("view", embedded::show_buffer_comp, gbuffer.bindings + gpu::Bindings{picture},
                        {static_cast<uint32_t>(context.options.view)});
  return picture;
}

}  // namespace sylva::render
