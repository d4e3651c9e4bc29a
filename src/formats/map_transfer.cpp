#include "formats/map_transfer.h"

#include <glm/mat2x2.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/colour.h"

namespace sylva {
namespace {

/// A triangle's uvs: those of its first corner, and its two edges from there.
struct Chart {
  vec2 origin;
  glm::mat2 edges;

  Chart(const UvLayout& layout, std::span<const uint32_t> indices, size_t first)
      : origin(layout.uvs[indices[first]]),
        edges(layout.uvs[indices[first + 1]] - origin, layout.uvs[indices[first + 2]] - origin) {}

  [[nodiscard]] float area() const { return std::abs(glm::determinant(edges)) / 2; }
};

/// What a texel of the host lies on.
struct Spot {
  /// In the guest's picture.
  vec2 uv;
  /// Its change with the host's.
  glm::mat2 rates;
};

/// Where a triangle's row at `v` begins and ends.
vec2 spanAt(const std::array<vec2, 3>& corners, float v) {
  vec2 span(1e9F, -1e9F);
  for (size_t i = 0; i < 3; ++i) {
    const vec2 a = corners[i];
    const vec2 b = corners[(i + 1) % 3];
    if ((a.y <= v) == (b.y <= v)) continue;
    const float u = glm::mix(a.x, b.x, (v - a.y) / (b.y - a.y));
    span = {std::min(span.x, u), std::max(span.y, u)};
  }
  return span;
}

/// Calls `visit(pixel, spot)` wherever a triangle covers a pixel of the host's picture.
template <typename Visit>
void visitSpots(const UvLayout& host, const UvLayout& guest, std::span<const uint32_t> indices, int size, Visit visit) {
  // A picture that is covered this many times over has shown all that it will.
  int64_t stepsLeft = int64_t{32} * size * size + static_cast<int64_t>(indices.size()) * 16;
  const auto side = static_cast<float>(size);
  // The first pixel whose middle is at or past `value`. A clamped picture has none beyond its edges.
  const auto pixelFrom = [&](float value, int axis) {
    const vec2 bounds = host.wraps[axis] == Wrap::Clamp ? vec2(0, side) : vec2(-1e9F, 1e9F);
    return static_cast<int>(std::clamp(std::ceil(value * side - 0.5F), bounds.x, bounds.y));
  };
  for (size_t first = 0; first < indices.size(); first += 3) {
    const Chart from(host, indices, first);
    const Chart to(guest, indices, first);
    if (!(from.area() > 1e-14F)) continue;
    const glm::mat2 rates = to.edges * glm::inverse(from.edges);
    const std::array corners{from.origin, from.origin + from.edges[0], from.origin + from.edges[1]};
    const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    for (int y = pixelFrom(low, 1); y < pixelFrom(high, 1) && --stepsLeft > 0; ++y) {
      const vec2 span = spanAt(corners, (static_cast<float>(y) + 0.5F) / side);
      const int start = pixelFrom(span.x, 0);
      for (int x = start; x < std::min(pixelFrom(span.y, 0), start + 3 * size) && --stepsLeft > 0; ++x) {
        const vec2 place = (vec2(x, y) + 0.5F) / side;
        const vec2 uv = to.origin + rates * (place - from.origin);
        const vec2 pixel = glm::min(wrapped(place, host.wraps) * side, side - 1);
        const auto flip = [](vec2 signs) { return glm::mat2(signs.x, 0, 0, signs.y); };
        visit(ivec2(pixel.x, size - 1 - static_cast<int>(pixel.y)),
              Spot{wrapped(uv, guest.wraps),
                   flip(handednessAt(uv, guest.wraps)) * rates * flip(handednessAt(place, host.wraps))});
      }
    }
  }
}

vec4 sampled(const Image<Rgba8>& picture, vec2 uv, const Wraps& wraps) {
  const vec2 size(picture.width, picture.height);
  const vec2 at = uv * size - 0.5F;
  const auto tap = [&](float x, float y) {
    const ivec2 pixel(glm::min(wrapped((glm::floor(at) + vec2(x, y)) / size, wraps) * size, size - 1.0F));
    return vec4(picture.at(pixel.x, picture.height - 1 - pixel.y)) / 255.0F;
  };
  const vec2 share = glm::fract(at);
  return glm::mix(glm::mix(tap(0.5F, 0.5F), tap(1.5F, 0.5F), share.x),
                  glm::mix(tap(0.5F, 1.5F), tap(1.5F, 1.5F), share.x), share.y);
}

/// Gives each unpainted pixel the colour of the nearest painted one, so that filtering draws in nothing else.
void spreadFrom(std::vector<ivec2> painted, Image<uint8_t>& isPainted, Image<Rgba8>& picture) {
  for (size_t i = 0; i < painted.size(); ++i) {
    const ivec2 from = painted[i];
    for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
      const ivec2 to = glm::clamp(from + step, 0, picture.width - 1);
      if (std::exchange(isPainted.at(to.x, to.y), 1) != 0) continue;
      picture.at(to.x, to.y) = picture.at(from.x, from.y);
      painted.push_back(to);
    }
  }
}

}  // namespace

bool canHost(const UvLayout& host, const UvLayout& guest, std::span<const uint32_t> indices) {
  constexpr int kSize = 128;
  Image<std::optional<vec2>> held(kSize, kSize);
  int covered = 0;
  int clashes = 0;
  visitSpots(host, guest, indices, kSize, [&](ivec2 pixel, const Spot& spot) {
    std::optional<vec2>& uv = held.at(pixel.x, pixel.y);
    covered += uv ? 0 : 1;
    const vec2 apart = spot.uv - uv.value_or(spot.uv);
    clashes += glm::length(apart - glm::round(apart)) > 0.01F ? 1 : 0;
    uv = spot.uv;
  });
  // A palette's few texels cannot hold another map.
  return covered > kSize * kSize / 50 && clashes < covered / 50;
}

float repeatsAcross(const UvLayout& host, const UvLayout& guest, std::span<const uint32_t> indices) {
  glm::dvec2 areas(1e-12);
  for (size_t first = 0; first < indices.size(); first += 3) {
    areas += glm::dvec2(Chart(host, indices, first).area(), Chart(guest, indices, first).area());
  }
  return static_cast<float>(std::sqrt(areas.y / areas.x));
}

Image<Rgba8> transferred(const Image<Rgba8>& picture, bool isNormalMap, const UvLayout& host, const UvLayout& guest,
                         std::span<const uint32_t> indices, int size) {
  Image<Rgba8> result(size, size, isNormalMap ? Rgba8(128, 128, 255, 255) : picture.at(0, 0));
  Image<uint8_t> isPainted(size, size);
  std::vector<ivec2> painted;
  visitSpots(host, guest, indices, size, [&](ivec2 pixel, const Spot& spot) {
    if (std::exchange(isPainted.at(pixel.x, pixel.y), 1) != 0) return;
    painted.push_back(pixel);
    vec4 value = sampled(picture, spot.uv, guest.wraps);
    if (isNormalMap) {
      const vec2 slope = 2.0F * vec2(value) - 1.0F;
      for (int axis = 0; axis < 2; ++axis) {
        value[axis] = 0.5F + 0.5F * glm::dot(slope, spot.rates[axis]) / (glm::length(spot.rates[axis]) + 1e-20F);
      }
    }
    result.at(pixel.x, pixel.y) = {toByte(value.r), toByte(value.g), toByte(value.b), toByte(value.a)};
  });
  spreadFrom(std::move(painted), isPainted, result);
  return result;
}

}  // namespace sylva
