#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "gpu/device.h"

namespace sylva::gpu {

/// `Scratch` is as `Device`, but holds anything at first.
enum class Memory { Device, Scratch, Upload, Readback };

/// Bytes on the device, for any use. Those of `Memory::Device` are zero at first. Its name is the one that shaders know
/// it by.
class Buffer {
 public:
  Buffer(Device& device, std::string name, size_t size, Memory memory = Memory::Device);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] VkBuffer handle() const { return handle_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] VkDeviceAddress address() const;
  /// Empty but for `Upload` and `Readback`.
  [[nodiscard]] std::span<std::byte> mapped() const { return mapped_; }

  /// These wait for the device, so they are for loading and for stills.
  void upload(std::span<const std::byte> bytes, size_t offset = 0);
  void download(std::span<std::byte> bytes) const;

 private:
  Device* device_;
  std::string name_;
  size_t size_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> handle_;
  std::span<std::byte> mapped_;
};

}  // namespace sylva::gpu
