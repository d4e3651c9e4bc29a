#include "foliage/pack.h"

#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <utility>

#include "foliage/painter.h"

namespace sylva {
namespace {

/// Texel `i` of a BC4 block, which is also BC3's alpha and each half of BC5.
float decodeChannel(const uint8_t* block, int i) {
  uint64_t bits = 0;
  std::memcpy(&bits, block + 2, 6);
  const int code = static_cast<int>(bits >> (3 * i) & 7U);
  if (code < 2) return block[code];
  if (block[0] > block[1]) return glm::mix<float>(block[0], block[1], (code - 1) / 7.0F);
  return code < 6 ? glm::mix<float>(block[0], block[1], (code - 1) / 5.0F) : 255 * (code - 6);
}

/// Texel `i` of a BC1 block, or of BC3's colour, in four-colour mode.
vec3 decodeColour(const uint8_t* block, int i) {
  const auto end = [&](int at) {
    const int bits = block[at] | block[at + 1] << 8;
    return vec3(bits >> 11, bits >> 5 & 63, bits & 31) * 255.0F / vec3(31, 63, 31);
  };
  constexpr std::array<float, 4> kShares{0, 1, 1 / 3.0F, 2 / 3.0F};
  return glm::mix(end(0), end(2), kShares[block[4 + i / 4] >> (2 * (i % 4)) & 3]);
}

/// The share of a cutout, or of one of its cells, that passes a cutoff once it is magnified with a tent filter.
float magnifiedShare(const std::vector<uint8_t>& cutout, int size, float cutoff = 0.5F, ivec2 cell = {0, 0},
                     int cells = 1) {
  constexpr int kPixels = 401;
  int passing = 0;
  for (int i = 0; i < kPixels * kPixels; ++i) {
    const vec2 point = (vec2(cell * kPixels + ivec2(i % kPixels, i / kPixels)) + 0.5F) *
                           (static_cast<float>(size) / (kPixels * cells)) -
                       0.5F;
    float value = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const vec2 centre = glm::floor(point) + vec2(corner & 1, corner >> 1);
      const vec2 tent = 1.0F - glm::abs(point - centre);
      const ivec2 texel = glm::clamp(ivec2(centre), 0, size - 1);
      value += tent.x * tent.y * cutout[texel.y * size + texel.x];
    }
    passing += value >= 255 * cutoff;
  }
  return static_cast<float>(passing) / (kPixels * kPixels);
}

/// A chequerboard of single texels.
TextureSet chequered(Rgba8 even, Rgba8 odd) {
  TextureSet set{{8, 8}, {8, 8, {128, 128, 255, 255}}, {8, 8, {255, 128, 0, 0}}};
  for (int i = 0; i < 64; ++i) set.colour.pixels[i] = (i + i / 8) % 2 == 0 ? even : odd;
  return set;
}

}  // namespace

TEST(Pack, AveragesInLinearLightDownToOneTexel) {
  const PackedTexture packed = packTexture(chequered({0, 0, 0, 0}, {255, 255, 255, 255}), TextureKind::Bark);
  ASSERT_EQ(packed.colour.size(), 4);
  EXPECT_EQ(packed.colour[0].size(), 64);
  EXPECT_EQ(packed.normal[3].size(), 16);
  EXPECT_EQ(packed.surface[3].size(), 8);
  EXPECT_TRUE(packed.cutout.empty());
  EXPECT_NEAR(packed.meanAlbedo.r, 0.5, 1e-4);
  EXPECT_NEAR(decodeColour(&packed.colour[3][8], 0).g, 188, 1.5);
  EXPECT_NEAR(decodeChannel(packed.colour[3].data(), 0), 127.5, 1);
}

TEST(Pack, ClearTexelsLendNoColour) {
  const PackedTexture packed = packTexture(chequered({255, 0, 0, 0}, {0, 255, 0, 255}), TextureKind::Sprig);
  EXPECT_FLOAT_EQ(packed.coverage, 0.5F);
  EXPECT_LT(glm::distance(decodeColour(&packed.colour[1][8], 5), vec3(0, 255, 0)), 0.01F);
}

TEST(Pack, EveryCutoutLevelCoversTheSameShareWhenFiltered) {
  for (const auto& [name, cardSize] : {std::pair{"ash", 0.0F},
                                       {"oak", 0.0F},
                                       {"pine", 0.0F},
                                       {"beech", 0.25F},
                                       {"fir", 1.0F},
                                       {"birch", 4.0F},
                                       {"spruce", 4.0F}}) {
    const PackedTexture packed =
        packTexture(paintTexture({TextureKind::Sprig, name, cardSize}, 128), TextureKind::Sprig);
    ASSERT_EQ(packed.cutout.size(), 8);
    for (int level = 0; level < 6; ++level) {
      EXPECT_NEAR(magnifiedShare(packed.cutout[level], 128 >> level) / packed.coverage, 1, 0.02) << name << level;
    }
  }
}

TEST(Pack, AnyCutoffKeepsItsOwnShare) {
  const TextureSet set = paintTexture({TextureKind::Sprig, "ash"}, 128);
  float before = 1;
  for (const float cutoff : {0.2F, 0.8F}) {
    const PackedTexture packed = packTexture(set, {.surface = Surface::Leaf, .alphaCutoff = cutoff});
    EXPECT_LT(packed.coverage, 0.9 * std::exchange(before, packed.coverage));
    for (int level = 0; level < 6; ++level) {
      EXPECT_NEAR(magnifiedShare(packed.cutout[level], 128 >> level, cutoff) / packed.coverage, 1, 0.02)
          << cutoff << " " << level;
    }
  }
}

TEST(Pack, EachCellOfAnAtlasKeepsItsShareAndAnImpostorItsDepth) {
  const std::array sprigs{paintTexture({TextureKind::Sprig, "pine"}, 64),
                          paintTexture({TextureKind::Sprig, "oak"}, 64)};
  TextureSet atlas{{128, 128}, {128, 128, {128, 128, 255, 255}}, {128, 128}, {128, 128, 77}};
  std::array<float, 4> shares{};
  for (int i = 0; i < 128 * 128; ++i) {
    const int x = i % 128;
    const int y = i / 128;
    Rgba8& texel = atlas.colour.at(x, y) = sprigs[x / 64].colour.at(x % 64, y % 64);
    // The lower cells are half as dense.
    if (y >= 64 && x / 4 % 2 == 0) texel.a = 0;
    shares[x / 64 + y / 64 * 2] += texel.a / (255.0F * 64 * 64);
  }
  const PackedTexture packed = packTexture(atlas, {.surface = Surface::Impostor, .atlasCells = 2});
  for (int level = 0; level < 5; ++level) {
    EXPECT_NEAR(decodeChannel(packed.colour[level].data(), 5), 77, 1) << level;
    for (int cell = 0; cell < 4; ++cell) {
      const float share = magnifiedShare(packed.cutout[level], 128 >> level, 0.5F, {cell % 2, cell / 2}, 2);
      EXPECT_NEAR(share / shares[cell], 1, 0.02) << level << " " << cell;
    }
  }
}

TEST(Pack, BlocksDecodeToThePicture) {
  constexpr int kSize = 128;
  for (const TextureName& name : {TextureName{TextureKind::Bark, "pine"}, {TextureKind::Sprig, "oak"}}) {
    const TextureSet set = paintTexture(name, kSize);
    const PackedTexture packed = packTexture(set, name.kind);
    vec4 errors(0);
    for (int y = 0; y < kSize; ++y) {
      for (int x = 0; x < kSize; ++x) {
        const int block = y / 4 * (kSize / 4) + x / 4;
        const int i = y % 4 * 4 + x % 4;
        const Rgba8 orm = set.orm.at(x, y);
        const vec2 normal(decodeChannel(&packed.normal[0][16 * block], i),
                          decodeChannel(&packed.normal[0][16 * block + 8], i));
        errors += vec4(glm::distance(decodeColour(&packed.colour[0][16 * block + 8], i), vec3(set.colour.at(x, y))),
                       std::abs(decodeChannel(&packed.colour[0][16 * block], i) - set.colour.at(x, y).a),
                       glm::distance(normal, vec2(set.normal.at(x, y))),
                       glm::distance(decodeColour(&packed.surface[0][8 * block], i), vec3(orm.r, orm.g, orm.a)));
      }
    }
    // Mean distances in steps of 1/255, where every block is busy.
    for (int map = 0; map < 4; ++map) EXPECT_LT(errors[map] / (kSize * kSize), 9) << name.name << " map " << map;
  }
}

}  // namespace sylva
