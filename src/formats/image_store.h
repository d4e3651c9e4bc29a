#pragma once

#include <functional>

#include "formats/png.h"

namespace sylva {

/// What becomes of a model's images. Both functions may be called from several threads.
struct ImageStore {
  std::function<std::string(const Image<Rgba8>&, PngChannels)> encode = encodePng;
  /// Keeps a PNG of that kind of map outside the model's file, and returns its path from there, which needs no
  /// escaping. Without it, images are embedded.
  std::function<std::string(std::string_view map, std::string_view png)> share;
};

}  // namespace sylva
