#include "formats/png.h"

#include <spng.h>

#include <memory>

#include "core/error.h"

namespace sylva {
namespace {

void check(int status) {
  if (status != SPNG_OK) throw Error("cannot encode a PNG: {}", spng_strerror(status));
}

int append(spng_ctx* /*context*/, void* file, void* bytes, size_t size) {
  static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), size);
  return SPNG_OK;
}

}  // namespace

std::string encodePng(const Image<Rgba8>& image, PngChannels channels) {
  const int count = channels == PngChannels::Rgba ? 4 : channels == PngChannels::Rgb ? 3 : 1;
  const spng_color_type type = count == 4   ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                               : count == 3 ? SPNG_COLOR_TYPE_TRUECOLOR
                                            : SPNG_COLOR_TYPE_GRAYSCALE;
  std::vector<uint8_t> samples;
  samples.reserve(image.pixels.size() * 4);
  for (const Rgba8& pixel : image.pixels) {
    for (int i = 0; i < count; ++i) samples.push_back(pixel[i]);
  }

  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{.width = static_cast<uint32_t>(image.width),
                   .height = static_cast<uint32_t>(image.height),
                   .bit_depth = 8,
                   .color_type = static_cast<uint8_t>(type)};
  std::string file;
  check(spng_set_png_stream(context.get(), append, &file));
  check(spng_set_ihdr(context.get(), &header));
  // Painted and rendered pictures are noisy: a harder search takes several times as long and saves little.
  check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 3));
  check(spng_encode_image(context.get(), samples.data(), samples.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  return file;
}

}  // namespace sylva
