#include "render/taa/taa.h"

#include "shaders.h"

namespace sylva::render {

gpu::Binding addTaa(const Context& context, const GBuffer& gbuffer, const gpu::Texture& focused,
                    const gpu::Buffer& meter) {
  if (!context.options.settings.useTaa) return {"blended", focused};
  const ivec2 size = context.options.blendedSize();
  const gpu::History history = context.graph.history("taa", {.size = size});
  const gpu::Bindings own{{"focused", focused}, meter, history.previous("history"), history.current("blended")};
  context.addPass("taa", embedded::taa_comp, size, gbuffer.bindings + own);
  return history.current("blended");
}

}  // namespace sylva::render
