#pragma once

#include <vector>

#include "core/vec.h"
#include "gpu/device.h"

namespace sylva::gpu {

/// A window's images. It follows the window's size.
class Swapchain {
 public:
  Swapchain(Device& device, const WindowSystem& windows);
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;
  ~Swapchain();

  /// Its values are shown as sRGB, and are not converted on the way.
  [[nodiscard]] VkFormat format() const { return format_; }

  /// Shows what `draw` records, on black, and waits until it is drawn. False if the window can take no picture now.
  bool show(ivec2 size, const std::function<void(VkCommandBuffer, ivec2 size)>& draw);

 private:
  struct Target {
    VkImage image;
    Owned<VkImageView> view;
    Owned<VkSemaphore> drawn;
  };

  bool remake(ivec2 size);
  void record(VkCommandBuffer commands, const Target& target, const std::function<void(VkCommandBuffer, ivec2)>& draw);

  Device& device_;
  VkSurfaceKHR surface_ = nullptr;
  VkFormat format_ = VK_FORMAT_UNDEFINED;
  Owned<VkSwapchainKHR> handle_;
  std::vector<Target> targets_;
  Owned<VkSemaphore> acquired_;
  /// What was asked for, and what the window system gave.
  ivec2 wantedSize_{0};
  ivec2 size_{0};
};

}  // namespace sylva::gpu
