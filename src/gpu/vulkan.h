#pragma once

#include <volk.h>

#include <utility>

namespace sylva::gpu {

/// Throws `Error` unless `result` is a success. `action` completes "Vulkan could not ...".
void check(VkResult result, const char* action);

/// An object that a device made, destroyed with its owner. The device must outlive it.
template <typename Handle>
class Owned {
 public:
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (handle_) destroy_(device_, handle_, nullptr);
  }

  operator Handle() const { return handle_; }
  [[nodiscard]] const Handle* address() const { return &handle_; }

 private:
  VkDevice device_ = nullptr;
  Handle handle_ = nullptr;
  Destroy destroy_ = nullptr;
};

/// Calls one of Vulkan's `vkCreate...` functions, and ties the result to the matching `vkDestroy...`.
template <typename Handle, typename Info>
Owned<Handle> create(VkDevice device, VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                     void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info,
                     const char* action) {
  Handle handle = nullptr;
  check(make(device, &info, nullptr, &handle), action);
  return {device, handle, destroy};
}

/// Makes everything recorded so far finish, and its writes visible, before anything recorded later and the host.
void recordFullBarrier(VkCommandBuffer commands);

/// It waits for all that was recorded before.
void recordTransition(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                      VkImageLayout to);

}  // namespace sylva::gpu
