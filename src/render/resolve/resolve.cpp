#include "render/resolve/resolve.h"

#include "shaders.h"

namespace sylva::render {

GBuffer addResolve(const Context& context, const Culled& seen, const RasterTargets& targets) {
  GBuffer gbuffer{&context.screenTexture("ids", VK_FORMAT_R32_UINT),
                  &context.screenTexture("depths", VK_FORMAT_R32_SFLOAT),
                  &context.screenTexture("motions", VK_FORMAT_R16G16B16A16_SFLOAT)};
  gbuffer.bindings = {*gbuffer.ids,
                      *gbuffer.depths,
                      *gbuffer.motions,
                      context.screenTexture("albedos", VK_FORMAT_R8G8B8A8_UNORM),
                      context.screenTexture("normals", VK_FORMAT_R16G16B16A16_SFLOAT),
                      context.screenTexture("traits", VK_FORMAT_R8G8B8A8_UNORM)};
  context.addScreenPass("resolve", embedded::resolve_comp, seen.bindings + targets.bindings() + gbuffer.bindings,
                        {context.usesCompute()});
  return gbuffer;
}

}  // namespace sylva::render
