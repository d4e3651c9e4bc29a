#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/image.h"

namespace sylva {

/// The most pixels along a side of a picture that is read, and the most bytes in its file.
inline constexpr int kMaxImageSide = 8192;
inline constexpr size_t kMaxImageBytes = size_t{512} << 20;

/// The errors that every reader of pictures gives.
[[noreturn]] void refuseDamagedPicture(std::string_view source, const char* reason);
void checkPictureSize(int64_t width, int64_t height, std::string_view source, int maxSide = kMaxImageSide);

/// The pixels of a JPEG, or of a PNG of any depth and colour type. Where the file has no alpha, they are opaque. Its
/// size is checked before it is decoded. Errors begin with `source`.
Image<Rgba8> decodePicture(std::string_view bytes, std::string_view source);

/// As `decodePicture`, for a WebP file.
Image<Rgba8> decodeWebp(std::string_view bytes, std::string_view source);

using Rgba16 = glm::vec<4, uint16_t>;

struct DeepPicture {
  /// Stretched to 0..65535, with no gamma applied.
  Image<Rgba16> image;
  /// What the file has for each channel.
  int bits = 0;
};

/// A PNG of any depth and colour type, with every bit kept.
DeepPicture decodeDeepPng(std::string_view bytes, std::string_view source, int maxSide);

/// A JPEG of quality 95, with its colour at full resolution.
std::string encodeJpeg(const Image<Rgba8>& image);

/// Swaps its top for its bottom.
template <typename Pixel>
void flipRows(Image<Pixel>& image) {
  for (int y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
  }
}

}  // namespace sylva
