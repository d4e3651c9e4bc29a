#include "formats/picture.h"

#include <spng.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <cstring>
#include <memory>

#include "core/error.h"

namespace sylva {
namespace {

Image<Rgba8> blankWithinLimit(int64_t width, int64_t height, std::string_view source) {
  checkPictureSize(width, height, source);
  return {static_cast<int>(width), static_cast<int>(height)};
}

template <typename Pixel>
Image<Pixel> decodePng(std::string_view bytes, std::string_view source, int maxSide, int* bits = nullptr) {
  const auto check = [source](int status) {
    if (status != SPNG_OK) refuseDamagedPicture(source, spng_strerror(status));
  };
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0), spng_ctx_free);
  constexpr size_t kMaxNoteBytes = size_t{64} << 20;
  check(spng_set_chunk_limits(context.get(), kMaxNoteBytes, kMaxNoteBytes));
  check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(context.get(), &header));
  checkPictureSize(header.width, header.height, source, maxSide);
  if (bits != nullptr) *bits = header.color_type == SPNG_COLOR_TYPE_INDEXED ? 8 : header.bit_depth;
  Image<Pixel> image(header.width, header.height);
  check(spng_decode_image(context.get(), image.pixels.data(), image.pixels.size() * sizeof(Pixel),
                          sizeof(Pixel) == sizeof(Rgba8) ? SPNG_FMT_RGBA8 : SPNG_FMT_RGBA16, SPNG_DECODE_TRNS));
  return image;
}

Image<Rgba8> decodeJpeg(std::string_view bytes, std::string_view source) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int length = static_cast<int>(std::min(bytes.size(), kMaxImageBytes));
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, length, &width, &height, nullptr) == 0)
    refuseDamagedPicture(source, "no JPEG header");
  Image<Rgba8> image = blankWithinLimit(width, height, source);
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, length, &width, &height, nullptr, 4), stbi_image_free);
  if (!pixels) refuseDamagedPicture(source, stbi_failure_reason());
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba8));
  return image;
}

}  // namespace

void refuseDamagedPicture(std::string_view source, const char* reason) {
  throw Error("{}: the picture is damaged or cut short ({}); copy or save it again", source, reason);
}

void checkPictureSize(int64_t width, int64_t height, std::string_view source, int maxSide) {
  if (width < 1 || height < 1) refuseDamagedPicture(source, "it has no pixels");
  if (width > maxSide || height > maxSide) {
    throw Error("{}: it is {} x {} pixels, and the limit is {} a side; scale it down", source, width, height, maxSide);
  }
}

Image<Rgba8> decodePicture(std::string_view bytes, std::string_view source) {
  if (bytes.starts_with("\x89PNG")) return decodePng<Rgba8>(bytes, source, kMaxImageSide);
  if (bytes.starts_with("\xff\xd8")) return decodeJpeg(bytes, source);
  throw Error("{}: it is neither a PNG nor a JPEG; save it as one", source);
}

Image<Rgba8> decodeWebp(std::string_view bytes, std::string_view source) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data, bytes.size(), &width, &height) == 0) refuseDamagedPicture(source, "no WebP header");
  Image<Rgba8> image = blankWithinLimit(width, height, source);
  if (WebPDecodeRGBAInto(data, bytes.size(), &image.pixels[0].r, image.pixels.size() * sizeof(Rgba8), width * 4) ==
      nullptr) {
    refuseDamagedPicture(source, "it is not a whole, still WebP picture");
  }
  return image;
}

DeepPicture decodeDeepPng(std::string_view bytes, std::string_view source, int maxSide) {
  DeepPicture picture;
  picture.image = decodePng<Rgba16>(bytes, source, maxSide, &picture.bits);
  return picture;
}

std::string encodeJpeg(const Image<Rgba8>& image) {
  std::string file;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_jpg_to_func(append, &file, image.width, image.height, 4, image.pixels.data(), 95) == 0) {
    throw Error("cannot encode a JPEG of {} x {} pixels", image.width, image.height);
  }
  return file;
}

}  // namespace sylva
