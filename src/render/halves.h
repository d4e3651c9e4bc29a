#pragma once

#include <algorithm>
#include <glm/packing.hpp>
#include <vector>

#include "core/vec.h"

namespace sylva::render {

/// Colours as RGBA half floats, held within what those can hold, with an alpha of 1.
template <typename Pixel>
std::vector<uvec2> halvesOf(const std::vector<Pixel>& pixels) {
  std::vector<uvec2> halves(pixels.size());
  std::ranges::transform(pixels, halves.begin(), [](const Pixel& pixel) {
    const vec3 held = glm::clamp(vec3(pixel), -6e4F, 6e4F);
    return uvec2(glm::packHalf2x16({held.r, held.g}), glm::packHalf2x16({held.b, 1}));
  });
  return halves;
}

}  // namespace sylva::render
