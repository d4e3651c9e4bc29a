#include "reference/comparison.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/shading/shared.h"

namespace sylva::reference {

Comparison compare(const Image<vec3>& picture, const Image<vec3>& truth, const Image<float>& sky) {
  constexpr ivec2 kTiles{16, 9};
  // The picture's luminance, the truth's, and the pixels that they came from.
  Image<glm::dvec3> sums(kTiles.x, kTiles.y, glm::dvec3(1e-12, 1e-12, 0));
  for (int y = 0; y < truth.height; ++y) {
    for (int x = 0; x < truth.width; ++x) {
      if (sky.at(x, y) > 0) continue;
      sums.at(x * sums.width / truth.width, y * sums.height / truth.height) +=
          glm::dvec3(shading::luminance(picture.at(x, y)), shading::luminance(truth.at(x, y)), 1);
    }
  }
  const double fewest = static_cast<double>(truth.pixels.size()) / static_cast<double>(20 * sums.pixels.size());
  glm::dvec3 whole(0);
  std::vector<float> errors;
  for (const glm::dvec3& tile : sums.pixels) {
    whole += tile;
    if (tile.z >= fewest) errors.push_back(static_cast<float>(std::log2(tile.x / tile.y)));
  }
  if (errors.empty()) throw Error("the camera sees only sky, so there is nothing to compare");
  const float brightest = std::ranges::max(errors);
  for (float& error : errors) error = std::abs(error);
  std::ranges::sort(errors);
  return {.meanError = static_cast<float>(whole.x / whole.y - 1),
          .median = errors[errors.size() / 2],
          .ninetieth = errors[(9 * errors.size() + 9) / 10 - 1],
          .brightest = brightest};
}

}  // namespace sylva::reference
