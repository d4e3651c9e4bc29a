#include "foliage/pack.h"

#include <stb_dxt.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/colour.h"
#include "core/noise.h"
#include "core/parallel.h"
#include "foliage/canvas.h"

namespace sylva {
namespace {

int blocksAcross(int size) { return (size + 3) / 4; }

void compressLevel(const TextureSet& set, size_t level, PackedTexture& packed) {
  const int size = set.colour.width;
  const int blocks = blocksAcross(size);
  parallelFor(blocks, [&](int row) {
    for (int column = 0; column < blocks; ++column) {
      std::array<Rgba8, 16> colour{};
      std::array<Rgba8, 16> surface{};
      std::array<uint8_t, 32> normal{};
      for (int i = 0; i < 16; ++i) {
        const int x = (4 * column + i % 4) % size;
        const int y = (4 * row + i / 4) % size;
        const Rgba8 orm = set.orm.at(x, y);
        colour[i] = set.colour.at(x, y);
        surface[i] = {orm.r, orm.g, orm.a, 255};
        normal[2 * i] = set.normal.at(x, y).r;
        normal[2 * i + 1] = set.normal.at(x, y).g;
      }
      const size_t block = row * blocks + column;
      stb_compress_dxt_block(&packed.colour[level][16 * block], &colour[0].r, 1, STB_DXT_HIGHQUAL);
      stb_compress_bc5_block(&packed.normal[level][16 * block], normal.data());
      stb_compress_dxt_block(&packed.surface[level][8 * block], &surface[0].r, 0, STB_DXT_NORMAL);
    }
  });
}

/// The share of a picture that passes a cutoff of one half, read as the GPU reads it: bilinear, and clamped at its
/// edges.
float passingShare(const std::vector<uint8_t>& cutout, int size) {
  constexpr uint32_t kPoints = 1U << 14U;
  const auto at = [&](int x, int y) -> float {
    return cutout[std::clamp(y, 0, size - 1) * size + std::clamp(x, 0, size - 1)];
  };
  int passing = 0;
  for (uint32_t i = 0; i < kPoints; ++i) {
    // A golden-ratio lattice spreads evenly without lining up with the texels.
    const vec2 point = vec2(unitFloat(i * 0x9e3779b9U), (i + 0.5F) / kPoints) * static_cast<float>(size) + 0.5F;
    const ivec2 next(point);
    const vec2 f = point - vec2(next);
    const float above = glm::mix(at(next.x - 1, next.y - 1), at(next.x, next.y - 1), f.x);
    const float below = glm::mix(at(next.x - 1, next.y), at(next.x, next.y), f.x);
    passing += glm::mix(above, below, f.y) >= 127.5F;
  }
  return static_cast<float>(passing) / kPoints;
}

/// Scales a level's coverage until `share` of it passes the cutoff. A single texel cannot, and is left as it is.
void writeCutout(const Canvas& canvas, float share, std::vector<uint8_t>& cutout) {
  const auto scaleBy = [&](float gain) {
    std::ranges::transform(canvas.pixels, cutout.begin(),
                           [&](const Texel& texel) { return toByte(texel.coverage * gain); });
  };
  float gain = 1;
  scaleBy(gain);
  if (canvas.width == 1) return;
  // A bisection of the gain's logarithm, between 1/16 and 16.
  for (int step = 0; step < 10; ++step) {
    const float excess = passingShare(cutout, canvas.width) - share;
    if (std::abs(excess) < 0.005F * share) return;
    gain *= std::exp2(std::ldexp(excess > 0 ? -2.0F : 2.0F, -step));
    scaleBy(gain);
  }
}

}  // namespace

PackedTexture blankPackedTexture(int size, TextureKind kind) {
  PackedTexture packed{.size = size};
  for (int width = size; width > 0; width /= 2) {
    const size_t blocks = blocksAcross(width) * blocksAcross(width);
    packed.colour.emplace_back(16 * blocks);
    packed.normal.emplace_back(16 * blocks);
    packed.surface.emplace_back(8 * blocks);
    if (kind == TextureKind::Sprig) packed.cutout.emplace_back(width * width);
  }
  return packed;
}

PackedTexture packTexture(const TextureSet& set, TextureKind kind) {
  PackedTexture packed = blankPackedTexture(set.colour.width, kind);
  Canvas canvas = decode(set, kind);
  const Texel mean = meanOf(canvas);
  packed.meanAlbedo = mean.albedo;
  packed.coverage = mean.coverage;
  for (size_t level = 0; level < packed.colour.size(); ++level) {
    if (level == 0) {
      compressLevel(set, level, packed);
    } else {
      canvas = halved(canvas);
      compressLevel(encode(canvas, kind), level, packed);
    }
    if (kind == TextureKind::Sprig) writeCutout(canvas, packed.coverage, packed.cutout[level]);
  }
  return packed;
}

}  // namespace sylva
