#include "gpu/buffer.h"

#include <algorithm>
#include <cstring>

namespace sylva::gpu {
namespace {

VkMemoryPropertyFlags flagsOf(Memory memory) {
  constexpr VkMemoryPropertyFlags kMapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  if (memory == Memory::Device || memory == Memory::Scratch) return VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  return memory == Memory::Upload ? kMapped : kMapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
}

}  // namespace

Buffer::Buffer(Device& device, std::string name, size_t size, Memory memory)
    : device_(&device), name_(std::move(name)), size_(std::max<size_t>((size + 15) / 16 * 16, 16)) {
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = size_,
                                .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                         VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                         VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                         VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  handle_ = create(device.handle(), vkCreateBuffer, vkDestroyBuffer, info, "make a buffer");
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle(), handle_, &needs);
  memory_ = device.allocate(needs, flagsOf(memory));
  check(vkBindBufferMemory(device.handle(), handle_, memory_, 0), "give a buffer its memory");

  if (memory == Memory::Scratch) return;
  if (memory == Memory::Device) {
    device.runNow([&](VkCommandBuffer commands) { vkCmdFillBuffer(commands, handle_, 0, size_, 0); });
    return;
  }
  void* data = nullptr;
  check(vkMapMemory(device.handle(), memory_, 0, VK_WHOLE_SIZE, 0, &data), "map a buffer");
  mapped_ = {static_cast<std::byte*>(data), size_};
}

VkDeviceAddress Buffer::address() const {
  const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = handle_};
  return vkGetBufferDeviceAddress(device_->handle(), &info);
}

void Buffer::upload(std::span<const std::byte> bytes, size_t offset) {
  for (size_t done = 0; done < bytes.size(); done += Device::kStagingBytes) {
    const std::span piece = bytes.subspan(done, std::min(bytes.size() - done, Device::kStagingBytes));
    const Buffer& staged = device_->staging(piece.size());
    std::memcpy(staged.mapped().data(), piece.data(), piece.size());
    const VkBufferCopy region{0, offset + done, piece.size()};
    device_->runNow([&](VkCommandBuffer commands) { vkCmdCopyBuffer(commands, staged.handle(), handle_, 1, &region); });
  }
}

void Buffer::download(std::span<std::byte> bytes) const {
  // These are few bytes, for which the device's own `readback` would give up the room that it keeps for pictures.
  const Buffer staged(*device_, "readback", bytes.size(), Memory::Readback);
  const VkBufferCopy region{0, 0, bytes.size()};
  device_->runNow([&](VkCommandBuffer commands) { vkCmdCopyBuffer(commands, handle_, staged.handle(), 1, &region); });
  std::ranges::copy(staged.mapped().first(bytes.size()), bytes.begin());
}

}  // namespace sylva::gpu
