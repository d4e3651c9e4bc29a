#pragma once

#include <cmath>
#include <type_traits>

#include "core/image.h"
#include "core/parallel.h"

// Maps that, like `Ground`'s, span a square of side `size` round the origin, with their outermost samples on its edges.

namespace sylva {

inline vec2 placeOf(ivec2 sample, int samples, float size) {
  return (vec2(sample) / static_cast<float>(samples - 1) - 0.5F) * size;
}

/// The place must be within the square.
inline ivec2 nearestSample(vec2 place, int samples, float size) {
  return (place / size + 0.5F) * static_cast<float>(samples - 1) + 0.5F;
}

inline bool inSquare(vec2 place, float size) { return std::abs(place.x) <= size / 2 && std::abs(place.y) <= size / 2; }

/// A map's value at any place. Beyond the square its edge values go on.
template <typename Pixel,
          typename Value = std::conditional_t<std::is_same_v<Pixel, Rgba8>, vec4,
                                              std::conditional_t<std::is_integral_v<Pixel>, float, Pixel>>>
Value sampleMap(const Image<Pixel>& map, float size, vec2 place) {
  const ivec2 cells(map.width - 1, map.height - 1);
  const vec2 at = glm::clamp(place / size + 0.5F, 0.0F, 1.0F) * vec2(cells);
  const ivec2 cell = glm::min(ivec2(at), cells - 1);
  const vec2 t = at - vec2(cell);
  const auto corner = [&](int x, int y) { return Value(map.at(cell.x + x, cell.y + y)); };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x), glm::mix(corner(0, 1), corner(1, 1), t.x), t.y);
}

/// A smooth surface through the samples (Catmull-Rom). `at` counts samples, and is held to the map.
float sampleSmoothly(const Image<float>& map, vec2 at);

/// Calls `visit(sample, place)` for each sample, on all cores.
template <typename Visit>
void visitMap(int samples, float size, const Visit& visit) {
  parallelFor(samples, [&](size_t row) {
    for (ivec2 at(0, row); at.x < samples; ++at.x) visit(at, placeOf(at, samples, size));
  });
}

/// The same on this thread, for the samples in a box and perhaps a few just outside it.
template <typename Visit>
void visitBox(int samples, float size, vec2 low, vec2 high, const Visit& visit) {
  const auto last = static_cast<float>(samples - 1);
  const ivec2 first(glm::clamp((low / size + 0.5F) * last, 0.0F, last + 1));
  const ivec2 end(glm::clamp((high / size + 0.5F) * last + 1.0F, 0.0F, last + 1));
  for (ivec2 at = first; at.y < end.y; ++at.y) {
    for (at.x = first.x; at.x < end.x; ++at.x) visit(at, placeOf(at, samples, size));
  }
}

/// Lowers each distance to what its neighbours' allow, so that distances known only near something reach everywhere.
/// They come out at most 8 % too long.
void spreadDistances(Image<float>& distances, float spacing);

}  // namespace sylva
