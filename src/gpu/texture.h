#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/image.h"
#include "gpu/device.h"

namespace sylva::gpu {

enum class Shape { Flat, Array, Volume };

/// What writes a texture. Shaders can sample any.
enum class Writer { Upload, Compute, Rasterizer };

enum class Sampling {
  Nearest,
  Linear,  ///< Trilinear, and clamped to the edge.
  Tiled,   ///< Anisotropic, and repeating.
};

struct TextureInfo {
  VkFormat format = VK_FORMAT_R16G16B16A16_SFLOAT;
  ivec2 size{1};
  Writer writer = Writer::Compute;
  Sampling sampling = Sampling::Linear;
  Shape shape = Shape::Flat;
  /// Layers of an array, or slices of a volume.
  int depth = 1;
  int mipLevels = 1;
};

/// An image on the device, with its sampler. Its name is the one that shaders know it by. One that compute writes is
/// zero at first.
class Texture {
 public:
  Texture(Device& device, std::string name, const TextureInfo& info);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const TextureInfo& info() const { return info_; }
  [[nodiscard]] size_t memorySize() const { return memorySize_; }
  [[nodiscard]] VkDescriptorImageInfo descriptor() const { return {sampler_, view_, restingLayout()}; }
  /// Its layout between passes.
  [[nodiscard]] VkImageLayout restingLayout() const;

  void recordTransition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const;

  /// Fills one layer of an array, or the whole of any other texture: each mip level in turn. Waits for the device.
  void uploadLevels(std::span<const std::span<const std::byte>> levels, uint32_t layer = 0);

  template <typename Pixel>
  void upload(const std::vector<Pixel>& pixels, uint32_t layer = 0) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(pixels));
    uploadLevels({&bytes, 1}, layer);
  }

  /// One layer, as pixels of the format's own size. Waits for the device.
  template <typename Pixel>
  void download(Image<Pixel>& image, int layer = 0) const {
    if (ivec2(image.width, image.height) != info_.size) image = {info_.size.x, info_.size.y};
    download(std::as_writable_bytes(std::span(image.pixels)), layer, 1);
  }

  template <typename Pixel>
  [[nodiscard]] Image<Pixel> download(int layer = 0) const {
    Image<Pixel> image;
    download(image, layer);
    return image;
  }

  /// Every slice of a volume.
  template <typename Pixel>
  [[nodiscard]] std::vector<Pixel> downloadAll() const {
    std::vector<Pixel> pixels(static_cast<size_t>(info_.size.x) * info_.size.y * info_.depth);
    download(std::as_writable_bytes(std::span(pixels)), 0, info_.depth);
    return pixels;
  }

 private:
  void download(std::span<std::byte> bytes, int layer, uint32_t slices) const;
  [[nodiscard]] VkImageSubresourceRange wholeRange() const;

  Device* device_;
  std::string name_;
  TextureInfo info_;
  size_t memorySize_ = 0;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> handle_;
  Owned<VkImageView> view_;
  Owned<VkSampler> sampler_;
};

}  // namespace sylva::gpu
