#pragma once

#include <cstdint>
#include <vector>

#include "core/vec.h"

namespace sylva {

using Rgba8 = glm::vec<4, uint8_t>;

/// A pixel array. Row 0 is the top of the picture.
template <typename Pixel>
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Image() = default;
  Image(int columns, int rows, const Pixel& fill = Pixel{})
      : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

  [[nodiscard]] Pixel& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
};

}  // namespace sylva
