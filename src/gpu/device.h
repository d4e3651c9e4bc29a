#pragma once

#include <functional>
#include <memory>

#include "gpu/instance.h"

namespace sylva::gpu {

class Buffer;

/// How a window system is reached.
struct WindowSystem {
  std::vector<const char*> extensions;
  std::function<bool(VkInstance, VkPhysicalDevice, uint32_t queueFamily)> canPresent;
  std::function<VkResult(VkInstance, VkSurfaceKHR*)> makeSurface;
};

struct DeviceOptions {
  bool validate = false;
  /// Holds the device to what a Mac offers: no 64-bit integers or atomics, and few resources for each shader.
  bool asMoltenVk = false;
  /// With one, the device is the best that can show pictures there.
  const WindowSystem* windows = nullptr;
};

/// The best Vulkan device, with one queue. It must outlive everything made on it, and be used by one thread at a time.
/// Indirect count, geometry shaders and descriptor indexing are never enabled.
class Device {
 public:
  explicit Device(const DeviceOptions& options = {});
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] VkDevice handle() const { return handle_.get(); }
  [[nodiscard]] VkInstance instance() const { return instance_.handle(); }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] const Adapter& adapter() const { return adapter_; }
  std::vector<std::string> takeValidationMessages() { return instance_.takeValidationMessages(); }

  /// Memory with all of `flags`.
  Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags);
  /// How many times `allocate` has been called.
  [[nodiscard]] size_t allocationCount() const { return allocationCount_; }

  static constexpr size_t kStagingBytes = size_t{16} << 20U;
  /// An upload buffer of at least `size`, good until the next call. Reusing one spares mapping fresh pages each time.
  const Buffer& staging(size_t size);
  /// The same, for reading back.
  const Buffer& readback(size_t size);

  /// Commands that can be submitted any number of times, and are freed with their pool.
  struct Commands {
    Owned<VkCommandPool> pool;
    VkCommandBuffer buffer = nullptr;
  };
  /// They run after all earlier work, and the host can read their results once they are done.
  [[nodiscard]] Commands record(const std::function<void(VkCommandBuffer)>& write) const;
  void submit(const Commands& commands, VkFence fence);
  /// Records, submits and waits.
  void runNow(const std::function<void(VkCommandBuffer)>& write);

 private:
  struct Destroy {
    void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
  };

  Instance instance_;
  Adapter adapter_;
  std::unique_ptr<VkDevice_T, Destroy> handle_;
  VkQueue queue_ = nullptr;
  size_t allocationCount_ = 0;
  std::unique_ptr<Buffer> staging_;
  std::unique_ptr<Buffer> readback_;
};

}  // namespace sylva::gpu
