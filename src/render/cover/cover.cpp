#include "render/cover/cover.h"

#include "shaders.h"

namespace sylva::render {

void addSowing(const Context& context, const World& world) {
  const DrawnScene& scene = context.scene;
  const int slots = static_cast<int>(scene.data.coverSlots);
  if (slots == 0) return;
  gpu::Texture& vigours = context.graph.texture(
      "vigours", {VK_FORMAT_R8_UNORM, ivec2(world.cover[0].vigour.width), gpu::Writer::Upload, gpu::Sampling::Linear,
                  gpu::Shape::Array, static_cast<int>(world.cover.size())});
  for (uint32_t i = 0; i < world.cover.size(); ++i) vigours.upload(world.cover[i].vigour.pixels, i);
  context.addPass("cover", embedded::sow_cover_comp, {slots, 1},
                  {vigours, context.graph.upload("coverWindows", scene.coverWindows), *scene.sownInstances},
                  {static_cast<uint32_t>(scene.coverWindows.size())});
}

}  // namespace sylva::render
