#include "foliage/canvas.h"

#include <algorithm>
#include <array>

#include "core/colour.h"
#include "core/noise.h"
#include "core/parallel.h"

namespace sylva {
namespace {

struct Tap {
  ivec2 offset;
  float inverseDistance;
};

constexpr int kTapCount = 16;
constexpr int kTapPatterns = 16;
using TapPattern = std::array<Tap, kTapCount>;

/// A golden-angle spiral, denser at its centre, where a step in height hides the most sky.
TapPattern spiral(int pattern, float reach, float texelWidth) {
  TapPattern taps{};
  for (int i = 0; i < kTapCount; ++i) {
    const float out = (i + unitFloat(hash(pattern))) / kTapCount;
    const float angle = 2.39996F * i + 2 * kPi * pattern / kTapPatterns;
    const float radius = 1 + out * out * reach / texelWidth;
    const vec2 offset = glm::round(radius * vec2(std::cos(angle), std::sin(angle)));
    taps[i] = {offset, 1 / (glm::length(offset) * texelWidth)};
  }
  return taps;
}

Rgba8 toBytes(const vec3& rgb, float alpha) { return {toByte(rgb.r), toByte(rgb.g), toByte(rgb.b), toByte(alpha)}; }

}  // namespace

Canvas paintTile(int size, float width, Texel (*surface)(vec2 uv)) {
  Canvas canvas(size, size);
  parallelFor(size, [&](int y) {
    for (int x = 0; x < size; ++x)
      canvas.at(x, y) = surface(vec2(x + 0.5F, size - y - 0.5F) / static_cast<float>(size));
  });
  const auto height = [&](int x, int y) { return canvas.at(x & (size - 1), y & (size - 1)).height; };
  parallelFor(size, [&](int y) {
    for (int x = 0; x < size; ++x) {
      canvas.at(x, y).normal = glm::normalize(
          vec3(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1), 2 * width / size));
    }
  });
  return canvas;
}

void occlude(Canvas& canvas, float width, float reach) {
  const int size = canvas.width;
  Image<float> heights(size, size);
  std::ranges::transform(canvas.pixels, heights.pixels.begin(),
                         [&](const Texel& texel) { return texel.coverage >= 0.5F ? texel.height : -width; });
  std::array<TapPattern, kTapPatterns> patterns{};
  for (int i = 0; i < kTapPatterns; ++i) patterns[i] = spiral(i, reach, width / size);

  parallelFor(size, [&](int y) {
    for (int x = 0; x < size; ++x) {
      Texel& texel = canvas.at(x, y);
      if (texel.coverage == 0) continue;
      float hidden = 0;
      for (const Tap& tap : patterns[hash(x, y) % kTapPatterns]) {
        const float rise = heights.at((x + tap.offset.x) & (size - 1), (y + tap.offset.y) & (size - 1)) - texel.height;
        const float slope = std::max(rise, 0.0F) * tap.inverseDistance;
        // The sine of the horizon's angle is the share of the sky that it hides.
        hidden += slope / std::sqrt(1 + slope * slope);
      }
      texel.occlusion = 1 - hidden / kTapCount;
    }
  });
}

Canvas halved(const Canvas& canvas) {
  Canvas half(canvas.width / 2, canvas.height / 2);
  parallelFor(half.height, [&](int y) {
    for (int x = 0; x < half.width; ++x) {
      TexelMean mean;
      for (int i = 0; i < 4; ++i) mean.add(canvas.at(2 * x + i % 2, 2 * y + i / 2));
      half.at(x, y) = mean.mean();
    }
  });
  return half;
}

void bleed(Canvas& canvas) {
  if (canvas.width == 1) return;
  Canvas coarse = halved(canvas);
  bleed(coarse);
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; ++x) {
      Texel& texel = canvas.at(x, y);
      if (texel.coverage > 0) continue;
      texel = coarse.at(x / 2, y / 2);
      texel.coverage = 0;
    }
  }
}

void normaliseHeights(Canvas& canvas) {
  std::vector<float> heights(canvas.pixels.size());
  std::ranges::transform(canvas.pixels, heights.begin(), &Texel::height);
  const auto ranked = [&](size_t rank) {
    std::ranges::nth_element(heights, heights.begin() + rank);
    return heights[rank];
  };
  const size_t outliers = heights.size() / 200;
  const float low = ranked(outliers);
  const float high = ranked(heights.size() - 1 - outliers);
  for (Texel& texel : canvas.pixels) texel.height = glm::clamp((texel.height - low) / (high - low), 0.0F, 1.0F);
}

TextureSet encode(const Canvas& canvas, TextureKind kind) {
  const int size = canvas.width;
  TextureSet set{{size, size}, {size, size}, {size, size}};
  parallelFor(size, [&](int y) {
    for (int x = 0; x < size; ++x) {
      const Texel& texel = canvas.at(x, y);
      const vec3 srgb(linearToSrgb(texel.albedo.r), linearToSrgb(texel.albedo.g), linearToSrgb(texel.albedo.b));
      set.colour.at(x, y) = toBytes(srgb, kind == TextureKind::Sprig ? texel.coverage : texel.height);
      set.normal.at(x, y) = toBytes(glm::normalize(texel.normal) * 0.5F + 0.5F, 1);
      set.orm.at(x, y) = toBytes({texel.occlusion, texel.roughness, 0}, texel.translucency);
    }
  });
  return set;
}

Canvas decode(const TextureSet& set, TextureKind kind) {
  std::array<float, 256> linear{};
  for (int byte = 0; byte < 256; ++byte) linear[byte] = srgbToLinear(byte / 255.0F);
  Canvas canvas(set.colour.width, set.colour.height);
  for (size_t i = 0; i < canvas.pixels.size(); ++i) {
    const Rgba8 colour = set.colour.pixels[i];
    const vec4 orm = vec4(set.orm.pixels[i]) / 255.0F;
    canvas.pixels[i] = {.albedo = {linear[colour.r], linear[colour.g], linear[colour.b]},
                        .height = colour.a / 255.0F,
                        .normal = glm::normalize(vec3(set.normal.pixels[i]) - 127.5F),
                        .roughness = orm.g,
                        .occlusion = orm.r,
                        .translucency = orm.a,
                        .coverage = kind == TextureKind::Sprig ? colour.a / 255.0F : 1};
  }
  for (size_t i = 0; i < set.depth.pixels.size(); ++i) canvas.pixels[i].height = set.depth.pixels[i] / 255.0F;
  return canvas;
}

Texel meanOf(const Canvas& canvas) { return canvas.width == 1 ? canvas.pixels[0] : meanOf(halved(canvas)); }

}  // namespace sylva
