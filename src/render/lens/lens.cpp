#include "render/lens/lens.h"

#include "shaders.h"
#include "world/shading/local_exposure.h"

namespace sylva::render {

const gpu::Texture& addDepthOfField(const Context& context, const GBuffer& gbuffer, const gpu::Texture& lit) {
  gpu::FrameGraph& graph = context.graph;
  const gpu::TextureInfo half{.size = (context.options.drawnSize() + 1) / 2};
  const gpu::Texture& focused = context.screenTexture("focused", VK_FORMAT_R16G16B16A16_SFLOAT, gpu::Sampling::Linear);
  const gpu::Bindings bindings{*gbuffer.depths,
                               lit,
                               focused,
                               graph.texture("unblurred", half),
                               graph.texture("ownBlur", half),
                               graph.texture("nearSpill", half)};
  const std::string name = "depth of field";
  context.addPass(name, embedded::halve_focus_comp, half.size, bindings);
  context.addPass(name, embedded::gather_bokeh_comp, half.size, bindings, {context.options.tier().bokehTaps});
  context.addScreenPass(name, embedded::join_focus_comp, bindings);
  return focused;
}

void addMetering(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter) {
  context.addPass("exposure", embedded::read_meter_comp, ivec2(1), {blended, meter});
}

const gpu::Texture& addLocalLight(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter) {
  const gpu::TextureInfo grid{.size = kLightCells, .shape = gpu::Shape::Volume, .depth = kLightCells.z};
  const gpu::Texture& local = context.graph.texture("localLight", grid);
  const gpu::Bindings bindings{blended, meter, context.graph.texture("binnedLight", grid), local};
  context.addVolumePass("exposure", embedded::bin_light_comp, kLightCells, bindings);
  context.addVolumePass("exposure", embedded::blur_light_comp, kLightCells, bindings);
  return local;
}

const gpu::Texture& addGlow(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter,
                            GlowQuality quality) {
  // The widest spread is about the same share of any picture.
  constexpr int kCoarsestRows = 16;
  const uint32_t high = (quality == GlowQuality::Auto ? context.options.tier().glow : quality) == GlowQuality::High;
  std::vector<const gpu::Texture*> levels;
  gpu::Binding finer = blended;
  for (ivec2 size = context.options.blendedSize(); levels.empty() || size.y > kCoarsestRows;) {
    size = (size + 1) / 2;
    const gpu::Texture& halved = context.graph.texture("halved", {.size = size});
    finer.name = "finer";
    context.addPass("glow", embedded::halve_glow_comp, size, {finer, halved, meter}, {high, levels.empty()});
    levels.push_back(&halved);
    finer = halved;
  }
  const gpu::Texture* wider = levels.back();
  for (uint32_t count = 1; count < levels.size(); ++count) {
    const gpu::Texture& own = *levels[levels.size() - 1 - count];
    const gpu::Texture& spread = context.graph.texture("spread", own.info());
    context.addPass("glow", embedded::spread_glow_comp, own.info().size, {{"own", own}, {"wider", *wider}, spread},
                    {high, count});
    wider = &spread;
  }
  return *wider;
}

}  // namespace sylva::render
