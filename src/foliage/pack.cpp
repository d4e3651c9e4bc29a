#include "foliage/pack.h"

#include <stb_dxt.h>

#include <array>

#include "core/parallel.h"
#include "foliage/bake/cutout.h"
#include "foliage/bake/sampler.h"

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
        if (!set.depth.pixels.empty()) colour[i].a = set.depth.at(x, y);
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

PackedTexture pack(const TextureSet& set, TextureKind kind, float cutoff, int cells) {
  PackedTexture packed = blankPackedTexture(set.colour.width, kind);
  Canvas canvas = decode(set, kind);
  const bake::CutoutMips cutouts(canvas, cutoff, cells);
  const bool deep = !set.depth.pixels.empty();
  for (size_t level = 0; level < packed.colour.size(); ++level) {
    if (level == 0) {
      compressLevel(set, level, packed);
    } else {
      canvas = halved(canvas);
      // Encoded as bark is, the colour's alpha is the height.
      compressLevel(encode(canvas, deep ? TextureKind::Bark : kind), level, packed);
    }
    if (kind == TextureKind::Sprig) packed.cutout[level] = cutouts.of(canvas).pixels;
  }
  packed.meanAlbedo = canvas.pixels[0].albedo;
  packed.coverage = cutouts.share();
  return packed;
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

PackedTexture packTexture(const TextureSet& set, TextureKind kind) { return pack(set, kind, 0.5F, 1); }

PackedTexture packTexture(const TextureSet& set, const Material& material) {
  if (!bake::isCutOut(material)) return packTexture(set, TextureKind::Bark);
  return pack(set, TextureKind::Sprig, material.alphaCutoff, material.atlasCells);
}

}  // namespace sylva
