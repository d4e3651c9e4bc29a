#include "foliage/pack.h"

#include <stb_dxt.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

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

/// Scales a level's coverage so that `share` of its texels, to the nearest one, pass a cutoff of one half.
void writeCutout(const Canvas& canvas, float share, std::vector<uint8_t>& cutout) {
  const size_t count = canvas.pixels.size();
  const auto passing = static_cast<size_t>(std::lround(share * count));
  // Ties are broken by a hash, so that a level of equal texels thins evenly.
  using Rank = std::pair<float, uint32_t>;
  const auto rankOf = [&](size_t i) { return Rank(canvas.pixels[i].coverage, hash(i)); };
  std::vector<Rank> ranks(count);
  for (size_t i = 0; i < count; ++i) ranks[i] = rankOf(i);
  Rank lastIn(std::max(0.5F, std::ranges::max(ranks).first), UINT32_MAX);
  if (passing > 0) {
    std::ranges::nth_element(ranks, ranks.begin() + passing - 1, std::greater());
    lastIn = ranks[passing - 1];
  }
  const float gain = 0.5F / std::max(lastIn.first, 1e-6F);
  for (size_t i = 0; i < count; ++i) {
    const uint8_t scaled = toByte(canvas.pixels[i].coverage * gain);
    cutout[i] = rankOf(i) >= lastIn ? std::max<uint8_t>(scaled, 128) : std::min<uint8_t>(scaled, 127);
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
