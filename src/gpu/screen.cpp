#include "gpu/screen.h"

#include <algorithm>

#include "shaders.h"

namespace sylva::gpu {

Screen::Screen(const WindowSystem& windows, bool validate)
    : device_({.validate = validate, .windows = &windows}), swapchain_(device_, windows) {}

void Screen::setPicture(size_t number, const Image<Rgba8>& picture) {
  std::unique_ptr<Texture>& texture = pictures_[number].texture;
  const ivec2 size(picture.width, picture.height);
  if (!texture || texture->info().size != size) {
    texture =
        std::make_unique<Texture>(device_, "picture", TextureInfo{VK_FORMAT_R8G8B8A8_UNORM, size, Writer::Upload});
  }
  texture->upload(picture.pixels);
}

void Screen::fill(std::unique_ptr<Buffer>& buffer, std::span<const std::byte> bytes) {
  if (!buffer || buffer->size() < bytes.size()) {
    buffer = std::make_unique<Buffer>(device_, "vertices", 2 * bytes.size(), Memory::Upload);
  }
  std::ranges::copy(bytes, buffer->mapped().begin());
}

bool Screen::show(const Sheet& sheet) {
  fill(vertices_, std::as_bytes(std::span(sheet.vertices)));
  fill(indices_, std::as_bytes(std::span(sheet.indices)));
  for (auto& [number, picture] : pictures_) {
    const Bindings bindings{*vertices_, *picture.texture};
    if (picture.program) {
      picture.program->bindResources(device_, bindings);
    } else {
      picture.program = std::make_unique<Program>(device_, RasterState{embedded::sheet_vert, embedded::sheet_frag},
                                                  RasterTarget{.window = swapchain_.format()}, bindings, Constants());
    }
  }
  return swapchain_.show(sheet.size, [&](VkCommandBuffer commands, ivec2 size) {
    const VkViewport viewport{0, 0, static_cast<float>(sheet.size.x), static_cast<float>(sheet.size.y), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdBindIndexBuffer(commands, indices_->handle(), 0, VK_INDEX_TYPE_UINT16);
    for (const Sheet::Batch& batch : sheet.batches) {
      const ivec4 clip = glm::clamp(batch.clip, ivec4(0), ivec4(size, size));
      if (clip.z <= clip.x || clip.w <= clip.y) continue;
      const uvec2 sides(clip.z - clip.x, clip.w - clip.y);
      const VkRect2D scissor{{clip.x, clip.y}, {sides.x, sides.y}};
      pictures_.at(batch.picture).program->bind(commands, 0);
      vkCmdSetScissor(commands, 0, 1, &scissor);
      vkCmdDrawIndexed(commands, batch.indexCount, 1, batch.firstIndex, static_cast<int32_t>(batch.firstVertex), 0);
    }
  });
}

}  // namespace sylva::gpu
