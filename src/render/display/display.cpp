#include "render/display/display.h"

#include <algorithm>

#include "core/colour.h"
#include "render/halves.h"
#include "shaders.h"

namespace sylva::render {
namespace {

/// What the glow is multiplied by. Its mean stays 1, so that dirt moves the glow about and adds none.
const gpu::Texture& uploadLensDirt(gpu::FrameGraph& graph, const Image<Rgba8>& dirt, float strength) {
  Image<vec3> gains(std::max(dirt.width, 1), std::max(dirt.height, 1), vec3(1));
  double mean = 0;
  for (size_t i = 0; i < dirt.pixels.size(); ++i) {
    const vec4 stored = vec4(dirt.pixels[i]) / 255.0F;
    gains.pixels[i] = vec3(srgbToLinear(stored.r), srgbToLinear(stored.g), srgbToLinear(stored.b)) * stored.a;
    mean += luminance(gains.pixels[i]) / static_cast<double>(dirt.pixels.size());
  }
  constexpr float kMostGain = 32;
  for (vec3& gain : gains.pixels) {
    gain = mean > 0 ? glm::mix(vec3(1), glm::min(gain / static_cast<float>(mean), kMostGain), strength) : vec3(1);
  }
  gpu::Texture& texture =
      graph.texture("lensDirt", {.size = {gains.width, gains.height}, .writer = gpu::Writer::Upload});
  texture.upload(halvesOf(gains.pixels));
  return texture;
}

gpu::Bindings uploadGrade(gpu::FrameGraph& graph, const ColourTable& table) {
  std::vector<vec3> rows{table.curves.low, table.curves.high, table.cube.low, table.cube.high};
  rows.insert(rows.end(), table.curves.rows.begin(), table.curves.rows.end());
  const int side = std::max(table.cube.size, 1);
  gpu::Texture& cube = graph.texture(
      "gradeCube", {.size = ivec2(side), .writer = gpu::Writer::Upload, .shape = gpu::Shape::Volume, .depth = side});
  if (table.cube.size > 0) cube.upload(halvesOf(table.cube.rows));
  return {graph.upload("grade", rows), cube};
}

}  // namespace

const gpu::Texture& addTonemap(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter,
                               const gpu::Texture& localLight, const gpu::Texture* glow, const Image<Rgba8>& lensDirt,
                               float dirtStrength) {
  const RenderOptions& options = context.options;
  const gpu::Texture& toned = context.graph.texture("toned", {.size = options.blendedSize()});
  const gpu::Texture& dirt = uploadLensDirt(context.graph, lensDirt, dirtStrength);
  const gpu::Bindings bindings{blended, meter, localLight, toned, dirt, {"glow", glow ? *glow : dirt}};
  context.addPass("tonemap", embedded::tonemap_comp, options.blendedSize(), bindings,
                  {showsRadiance(options.view), options.view == DebugView::Final, glow != nullptr});
  return toned;
}

const gpu::Texture& addFinish(const Context& context, const gpu::Texture& toned, const ColourTable& table) {
  const RenderOptions& options = context.options;
  const bool final = options.view == DebugView::Final;
  const gpu::Texture* shown = &toned;
  if (final && !options.isTemporal()) {
    shown = &context.screenTexture("smoothed", VK_FORMAT_R16G16B16A16_SFLOAT, gpu::Sampling::Linear);
    context.addScreenPass("fxaa", embedded::fxaa_comp, {toned, *shown});
  }
  const bool enlarges = options.blendedSize() != options.size;
  const bool bilinear = options.settings.scaling == Scaling::Bilinear;
  if (enlarges) {
    const gpu::Texture& enlarged = context.graph.texture("enlarged", {.size = options.size});
    context.addPass("enlarge", embedded::enlarge_comp, options.size, {{"small", *shown}, enlarged}, {!bilinear});
    shown = &enlarged;
  }
  const gpu::Texture& picture = context.graph.texture("picture", {VK_FORMAT_R8G8B8A8_UNORM, options.size});
  const bool grades = showsRadiance(options.view);
  context.addPass("finish", embedded::finish_comp, options.size,
                  gpu::Bindings{{"shown", *shown}, picture} + uploadGrade(context.graph, table),
                  {final && (enlarges ? !bilinear : options.isTemporal()), final,
                   static_cast<uint32_t>(grades ? table.curves.size : 0), grades && table.cube.size > 0});
  return picture;
}

const gpu::Texture& addBufferView(const Context& context, const GBuffer& gbuffer) {
  const gpu::Texture& picture = context.screenTexture("picture", VK_FORMAT_R8G8B8A8_UNORM);
  context.addScreenPass("view", embedded::show_buffer_comp, gbuffer.bindings + gpu::Bindings{picture},
                        {static_cast<uint32_t>(context.options.view)});
  return picture;
}

}  // namespace sylva::render
