#include "gpu/swapchain.h"

#include <algorithm>

#include "core/error.h"

namespace sylva::gpu {
namespace {

constexpr VkImageSubresourceRange kWholeImage{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

Owned<VkSemaphore> makeSemaphore(const Device& device) {
  return create(device.handle(), vkCreateSemaphore, vkDestroySemaphore,
                VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, "make a semaphore");
}

VkFormat formatFor(const Adapter& adapter, VkSurfaceKHR surface) {
  uint32_t count = 0;
  check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter.handle, surface, &count, nullptr), "list a window's formats");
  std::vector<VkSurfaceFormatKHR> formats(count);
  check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter.handle, surface, &count, formats.data()),
        "list a window's formats");
  for (const VkFormat plain : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                               VK_FORMAT_A2B10G10R10_UNORM_PACK32}) {
    for (const VkSurfaceFormatKHR& offered : formats) {
      if (offered.format == plain && offered.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return plain;
    }
  }
  throw Error("{} cannot show sRGB on this display; give the display a depth of 24 bits", adapter.name);
}

}  // namespace

Swapchain::Swapchain(Device& device, const WindowSystem& windows) : device_(device), acquired_(makeSemaphore(device)) {
  check(windows.makeSurface(device.instance(), &surface_), "draw in a window");
  format_ = formatFor(device.adapter(), surface_);
}

Swapchain::~Swapchain() {
  vkDeviceWaitIdle(device_.handle());
  targets_.clear();
  handle_ = {};
  vkDestroySurfaceKHR(device_.instance(), surface_, nullptr);
}

bool Swapchain::remake(ivec2 size) {
  check(vkDeviceWaitIdle(device_.handle()), "finish work");
  VkSurfaceCapabilitiesKHR offer;
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.adapter().handle, surface_, &offer), "measure a window");
  const VkExtent2D extent{std::clamp<uint32_t>(size.x, offer.minImageExtent.width, offer.maxImageExtent.width),
                          std::clamp<uint32_t>(size.y, offer.minImageExtent.height, offer.maxImageExtent.height)};
  if (extent.width == 0 || extent.height == 0) return false;
  targets_.clear();
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = surface_,
      .minImageCount = offer.minImageCount,
      .imageFormat = format_,
      .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
      .imageExtent = extent,
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
      .preTransform = offer.currentTransform,
      // The first that is offered, which is opaque where that is. Alpha is 1 everywhere, so any will do.
      .compositeAlpha =
          static_cast<VkCompositeAlphaFlagBitsKHR>(offer.supportedCompositeAlpha & -offer.supportedCompositeAlpha),
      .presentMode = VK_PRESENT_MODE_FIFO_KHR,
      .clipped = VK_TRUE,
      .oldSwapchain = handle_};
  handle_ = create(device_.handle(), vkCreateSwapchainKHR, vkDestroySwapchainKHR, info, "make a window's images");

  uint32_t count = 0;
  check(vkGetSwapchainImagesKHR(device_.handle(), handle_, &count, nullptr), "list a window's images");
  std::vector<VkImage> images(count);
  check(vkGetSwapchainImagesKHR(device_.handle(), handle_, &count, images.data()), "list a window's images");
  for (VkImage image : images) {
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format_,
                                     .subresourceRange = kWholeImage};
    targets_.push_back({image,
                        create(device_.handle(), vkCreateImageView, vkDestroyImageView, view, "make an image view"),
                        makeSemaphore(device_)});
  }
  wantedSize_ = size;
  size_ = ivec2(extent.width, extent.height);
  return true;
}

void Swapchain::record(VkCommandBuffer commands, const Target& target,
                       const std::function<void(VkCommandBuffer, ivec2)>& draw) {
  recordTransition(commands, target.image, kWholeImage, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
  const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = target.view,
                                         .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                         .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                         .clearValue = {{{0, 0, 0, 1}}}};
  const uvec2 size(size_);
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {{0, 0}, {size.x, size.y}},
                             .layerCount = 1,
                             .colorAttachmentCount = 1,
                             .pColorAttachments = &colour};
  vkCmdBeginRendering(commands, &info);
  draw(commands, size_);
  vkCmdEndRendering(commands);
  recordTransition(commands, target.image, kWholeImage, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                   VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

bool Swapchain::show(ivec2 size, const std::function<void(VkCommandBuffer, ivec2)>& draw) {
  // A hidden window may never give an image back.
  constexpr uint64_t kPatienceNanoseconds = 100'000'000;
  if (size != wantedSize_ && !remake(size)) return false;
  const auto isCurrent = [this](VkResult result) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) wantedSize_ = ivec2(0);
    if (result != VK_ERROR_OUT_OF_DATE_KHR) check(result, "show a picture");
    return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
  };
  uint32_t index = 0;
  if (!isCurrent(vkAcquireNextImageKHR(device_.handle(), handle_, kPatienceNanoseconds, acquired_, nullptr, &index)))
    return false;

  const Target& target = targets_[index];
  const Device::Commands commands = device_.record([&](VkCommandBuffer buffer) { record(buffer, target, draw); });
  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  const VkSubmitInfo work{
      VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, acquired_.address(), &stage, 1, &commands.buffer, 1,
      target.drawn.address()};
  check(vkQueueSubmit(device_.queue(), 1, &work, nullptr), "submit work");
  const VkPresentInfoKHR present{
      VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, target.drawn.address(), 1, handle_.address(), &index};
  const VkResult shown = vkQueuePresentKHR(device_.queue(), &present);
  check(vkQueueWaitIdle(device_.queue()), "finish work");
  return isCurrent(shown);
}

}  // namespace sylva::gpu
