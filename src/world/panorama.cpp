#include "world/panorama.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "world/settings.h"

namespace sylva {
namespace {

using shading::luminance;

/// A photographed sun blooms to about this many degrees from its middle.
constexpr float kSunReach = 4;
/// A sun is at least this many times as bright as the sky's mean, and as the sky round it.
constexpr float kSunContrast = 12;

ivec2 sizeOf(const Image<vec3>& picture) { return {picture.width, picture.height}; }

bool isNan(const vec3& pixel) { return glm::any(glm::isnan(pixel)); }

/// Calls `visit(pixel, direction, share)` for the pixels from `least` to `most` degrees away from `middle`.
template <typename Visit>
void visitRing(Image<vec3>& picture, const vec3& middle, float least, float most, Visit visit) {
  const ivec2 size = sizeOf(picture);
  const vec2 cosines(std::cos(toRadians(most)), least > 0 ? std::cos(toRadians(least)) : 2);
  for (int y = 0; y < size.y; ++y) {
    if (std::abs(std::asin(directionOfPixel({0, y}, size).y) - std::asin(middle.y)) > toRadians(most)) continue;
    for (int x = 0; x < size.x; ++x) {
      const vec3 direction = directionOfPixel({x, y}, size);
      const float cosine = glm::dot(direction, middle);
      if (cosine >= cosines.x && cosine < cosines.y) visit(picture.at(x, y), direction, shareOfPixel(y, size));
    }
  }
}

}  // namespace

vec3 directionOfPixel(ivec2 pixel, ivec2 size) {
  const vec2 uv = (vec2(pixel) + 0.5F) / vec2(size);
  return directionOf(360 * uv.x - 180, 90 - 180 * uv.y);
}

float shareOfPixel(int row, ivec2 size) {
  const float step = kPi / static_cast<float>(size.y);
  return std::sin(step * (static_cast<float>(row) + 0.5F)) * std::sin(step / 2) / static_cast<float>(size.x);
}

void cleanPanorama(Image<vec3>& picture, std::string_view source, Warnings& warnings) {
  if (std::abs(picture.width - 2 * picture.height) > 1 + picture.width / 50) {
    throw Error("{}: it is {} x {} pixels, and a sky must be equirectangular: twice as wide as it is high", source,
                picture.width, picture.height);
  }
  size_t unsound = 0;
  size_t negative = 0;
  float brightest = 0;
  for (const vec3& pixel : picture.pixels) {
    const bool finite = !isNan(pixel) && !glm::any(glm::isinf(pixel));
    unsound += !finite;
    negative += finite && luminance(pixel) < 0;
    if (finite) brightest = std::max({brightest, pixel.r, pixel.g, pixel.b});
  }
  if (2 * (unsound + negative) > picture.pixels.size()) {
    throw Error("{}: most of its pixels are negative, infinite or not a number; save the sky again", source);
  }
  if (brightest == 0) throw Error("{}: it is black all over, so it would light nothing", source);
  if (unsound > 0) {
    warnings.push_back(fmt::format("{}: {} pixels are infinite or not a number, and were filled in", source, unsound));
  }
  vec3 last = *std::ranges::find_if_not(picture.pixels, isNan);
  for (vec3& pixel : picture.pixels) last = pixel = glm::clamp(isNan(pixel) ? last : pixel, 0.0F, brightest);
}

vec3 meanRadiance(const Image<vec3>& picture) {
  glm::dvec3 sum(0);
  for (int y = 0; y < picture.height; ++y) {
    const float share = shareOfPixel(y, sizeOf(picture));
    for (int x = 0; x < picture.width; ++x) sum += picture.at(x, y) * share;
  }
  return sum;
}

Sun takeSun(Image<vec3>& picture) {
  const auto peak = std::ranges::max_element(picture.pixels, {}, [](const vec3& pixel) { return luminance(pixel); });
  const auto index = static_cast<int>(peak - picture.pixels.begin());
  const vec3 middle = directionOfPixel({index % picture.width, index / picture.width}, sizeOf(picture));
  const float reach = std::max(kSunReach, 1.5F * 360 / static_cast<float>(picture.width));
  vec4 ring(0, 0, 0, 1e-20F);
  visitRing(picture, middle, reach, 2 * reach,
            [&](const vec3& pixel, const vec3&, float share) { ring += vec4(pixel, 1) * share; });
  const vec3 round = vec3(ring) / ring.w;
  if (luminance(*peak) <= kSunContrast * std::max(luminance(round), luminance(meanRadiance(picture)))) return {};

  Sun sun{vec3(0)};
  visitRing(picture, middle, 0, reach, [&](vec3& pixel, const vec3& direction, float share) {
    const float kept = std::min(3 * luminance(round) / std::max(luminance(pixel), 1e-20F), 1.0F);
    const vec3 taken = pixel * ((1 - kept) * 4 * kPi * share);
    sun.irradiance += taken;
    sun.direction += direction * luminance(taken);
    pixel *= kept;
  });
  sun.direction = glm::normalize(sun.direction);
  return sun;
}

Image<vec3> resized(const Image<vec3>& picture, int width) {
  Image<vec3> made(width, std::max(width / 2, 1));
  const auto edge = [](int i, int from, int to) { return static_cast<int>(int64_t{i} * from / to); };
  parallelFor(made.height, [&](int row) {
    const int top = edge(row, picture.height, made.height);
    const int bottom = std::max(edge(row + 1, picture.height, made.height), top + 1);
    for (int column = 0; column < width; ++column) {
      const int left = edge(column, picture.width, width);
      const int right = std::max(edge(column + 1, picture.width, width), left + 1);
      vec4 sum(0);
      for (int y = top; y < bottom; ++y) {
        const float share = shareOfPixel(y, sizeOf(picture));
        for (int x = left; x < right; ++x) sum += vec4(picture.at(x, y), 1) * share;
      }
      made.at(column, row) = vec3(sum) / sum.w;
    }
  });
  return made;
}

}  // namespace sylva
