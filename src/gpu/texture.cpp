#include "gpu/texture.h"

#include <algorithm>

#include "core/error.h"
#include "gpu/buffer.h"

namespace sylva::gpu {
namespace {

bool isDepth(const TextureInfo& info) { return info.format == VK_FORMAT_D32_SFLOAT; }

VkExtent3D extentOf(const TextureInfo& info, uint32_t level) {
  const uvec3 full(info.size, info.shape == Shape::Volume ? info.depth : 1);
  const uvec3 size = glm::max(full >> level, 1U);
  return {size.x, size.y, size.z};
}

VkImageUsageFlags usageOf(const TextureInfo& info) {
  constexpr VkImageUsageFlags kAlways =
      VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (info.writer == Writer::Upload) return kAlways;
  if (info.writer == Writer::Compute) return kAlways | VK_IMAGE_USAGE_STORAGE_BIT;
  return kAlways | (isDepth(info) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

VkImageViewType viewTypeOf(Shape shape) {
  if (shape == Shape::Flat) return VK_IMAGE_VIEW_TYPE_2D;
  return shape == Shape::Array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_3D;
}

VkSamplerCreateInfo samplerOf(Sampling sampling, const Adapter& adapter) {
  const bool nearest = sampling == Sampling::Nearest;
  const bool tiled = sampling == Sampling::Tiled;
  const VkFilter filter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
  const VkSamplerAddressMode edge = tiled ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = filter,
          .minFilter = filter,
          .mipmapMode = nearest ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
          .addressModeU = edge,
          .addressModeV = edge,
          .addressModeW = edge,
          // Lavapipe's anisotropic filter takes minutes over one small picture.
          .anisotropyEnable = tiled && !adapter.isCpu(),
          .maxAnisotropy = std::min(adapter.limits.maxSamplerAnisotropy, 8.0F),
          .maxLod = VK_LOD_CLAMP_NONE};
}

void checkSupport(const Adapter& adapter, const VkImageCreateInfo& image, Sampling sampling, std::string_view name) {
  VkFormatProperties format;
  vkGetPhysicalDeviceFormatProperties(adapter.handle, image.format, &format);
  const bool filters = (format.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
  VkImageFormatProperties most;
  if (vkGetPhysicalDeviceImageFormatProperties(adapter.handle, image.format, image.imageType, image.tiling, image.usage,
                                               0, &most) != VK_SUCCESS ||
      (sampling != Sampling::Nearest && !filters)) {
    throw Error("{} needs the VkFormat {}, which {} cannot use in that way; update its driver", name,
                static_cast<int>(image.format), adapter.name);
  }
  adapter.checkLimit(image.extent.width, most.maxExtent.width, "greatest image width", name);
  adapter.checkLimit(image.extent.height, most.maxExtent.height, "greatest image height", name);
  adapter.checkLimit(image.extent.depth, most.maxExtent.depth, "greatest image depth", name);
  adapter.checkLimit(image.arrayLayers, std::min(most.maxArrayLayers, adapter.limits.maxImageArrayLayers),
                     "maxImageArrayLayers", name);
}

}  // namespace

Texture::Texture(Device& device, std::string name, const TextureInfo& info)
    : device_(&device), name_(std::move(name)), info_(info) {
  const VkImageSubresourceRange range = wholeRange();
  const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .imageType = info.shape == Shape::Volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                .format = info.format,
                                .extent = extentOf(info, 0),
                                .mipLevels = range.levelCount,
                                .arrayLayers = range.layerCount,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .usage = usageOf(info)};
  checkSupport(device.adapter(), image, info.sampling, name_);
  handle_ = create(device.handle(), vkCreateImage, vkDestroyImage, image, "make an image");
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle(), handle_, &needs);
  memory_ = device.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  memorySize_ = needs.size;
  check(vkBindImageMemory(device.handle(), handle_, memory_, 0), "give an image its memory");

  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = handle_,
                                   .viewType = viewTypeOf(info.shape),
                                   .format = info.format,
                                   .subresourceRange = range};
  view_ = create(device.handle(), vkCreateImageView, vkDestroyImageView, view, "make an image view");
  sampler_ = create(device.handle(), vkCreateSampler, vkDestroySampler, samplerOf(info.sampling, device.adapter()),
                    "make a sampler");

  device.runNow([&](VkCommandBuffer commands) {
    recordTransition(commands, VK_IMAGE_LAYOUT_UNDEFINED, restingLayout());
    const VkClearColorValue zero{};
    if (info.writer == Writer::Compute) vkCmdClearColorImage(commands, handle_, restingLayout(), &zero, 1, &range);
  });
}

VkImageLayout Texture::restingLayout() const {
  return info_.writer == Writer::Compute ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
}

VkImageSubresourceRange Texture::wholeRange() const {
  return {static_cast<VkImageAspectFlags>(isDepth(info_) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT), 0,
          static_cast<uint32_t>(info_.mipLevels), 0,
          static_cast<uint32_t>(info_.shape == Shape::Array ? info_.depth : 1)};
}

void Texture::recordTransition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const {
  gpu::recordTransition(commands, handle_, wholeRange(), from, to);
}

void Texture::uploadLevels(std::span<const std::span<const std::byte>> levels, uint32_t layer) {
  std::vector<VkBufferImageCopy> regions;
  size_t size = 0;
  for (uint32_t level = 0; level < levels.size(); size += levels[level++].size()) {
    regions.push_back({.bufferOffset = size,
                       .imageSubresource = {wholeRange().aspectMask, level, layer, 1},
                       .imageExtent = extentOf(info_, level)});
  }
  const Buffer& staged = device_->staging(size);
  for (size_t i = 0; i < levels.size(); ++i) std::ranges::copy(levels[i], &staged.mapped()[regions[i].bufferOffset]);
  device_->runNow([&](VkCommandBuffer commands) {
    constexpr VkImageLayout kTarget = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    recordTransition(commands, restingLayout(), kTarget);
    vkCmdCopyBufferToImage(commands, staged.handle(), handle_, kTarget, regions.size(), regions.data());
    recordTransition(commands, kTarget, restingLayout());
  });
}

void Texture::download(std::span<std::byte> bytes, int layer, uint32_t slices) const {
  const Buffer& staged = device_->readback(bytes.size());
  const VkBufferImageCopy region{.imageSubresource = {wholeRange().aspectMask, 0, static_cast<uint32_t>(layer), 1},
                                 .imageExtent = {extentOf(info_, 0).width, extentOf(info_, 0).height, slices}};
  device_->runNow([&](VkCommandBuffer commands) {
    constexpr VkImageLayout kSource = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    recordTransition(commands, restingLayout(), kSource);
    vkCmdCopyImageToBuffer(commands, handle_, kSource, staged.handle(), 1, &region);
    recordTransition(commands, kSource, restingLayout());
  });
  std::ranges::copy(staged.mapped().first(bytes.size()), bytes.begin());
}

}  // namespace sylva::gpu
