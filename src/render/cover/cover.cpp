#include "render/cover/cover.h"

#include "shaders.h"

namespace sylva::render {

void addSowing(const Context& context, const World& world) {
  const DrawnScene& scene = context.scene;
  const int slots = static_cast<int>(scene.data.instanceCount - scene.data.firstCover);
  if (slots == 0) return;
  std::vector<uint8_t> layers;
  for (const Cover& cover : world.cover)
    layers.insert(layers.end(), cover.vigour.pixels.begin(), cover.vigour.pixels.end());
  gpu::Texture& vigours = context.graph.texture(
      "vigours", {VK_FORMAT_R8_UNORM, ivec2(world.cover[0].vigour.width), gpu::Writer::Upload, gpu::Sampling::Linear,
                  gpu::Shape::Array, static_cast<int>(world.cover.size())});
  vigours.upload(layers);
  context.addPass("cover", embedded::sow_cover_comp, {slots, 1},
                  {vigours, context.graph.upload("coverWindows", scene.coverWindows), *scene.instances},
                  {static_cast<uint32_t>(scene.coverWindows.size())});
}

}  // namespace sylva::render
