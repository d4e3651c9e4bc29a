#include "render/taa/taa.h"

#include "shaders.h"

namespace sylva::render {

gpu::Binding addTaa(const Context& context, const GBuffer& gbuffer, const gpu::Texture& lit) {
  if (!context.options.settings.useTaa) return {"blended", lit};
  const gpu::History history = context.graph.history("taa", {.size = context.options.size});
  context.addScreenPass("taa", embedded::taa_comp,
                        gbuffer.bindings + gpu::Bindings{lit, history.previous("history"), history.current("blended")});
  return history.current("blended");
}

}  // namespace sylva::render
