#include "formats/heightmap.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/png.h"
#include "formats/radiance_picture.h"
#include "support/errors.h"
#include "support/shared_data.h"

namespace sylva {
namespace {

using namespace std::string_literals;
using test::failsWith;

Heightmap read(std::string_view bytes, std::string_view name, const HeightmapOptions& options = {}) {
  Warnings warnings;
  Heightmap map = readHeightmap(bytes, name, options, warnings);
  EXPECT_EQ(warnings, Warnings());
  return map;
}

float hill(int x, int y) { return 0.5F + 0.3F * std::sin(x * 0.11F) + 0.15F * std::cos(y * 0.07F); }

std::string rawHills(int width, int rows, int size, bool big) {
  std::string bytes;
  for (int i = 0; i < width * rows; ++i) {
    const float height = hill(i % width, i / width);
    const uint32_t bits =
        size == 4 ? std::bit_cast<uint32_t>(height * 100) : std::lround(height * (size == 2 ? 65535 : 255));
    for (int k = 0; k < size; ++k) bytes += static_cast<char>(bits >> 8 * (big ? size - 1 - k : k));
  }
  return bytes;
}

TEST(Heightmap, DepthAndByteOrderAreFound) {
  for (const int size : {1, 2, 4}) {
    for (const bool big : {false, true}) {
      const Heightmap map = read(rawHills(64, 64, size, big), "a.RAW");
      ASSERT_EQ(map.bits, 8 * size);
      EXPECT_EQ(map.isFraction, size != 4);
      EXPECT_NEAR(map.samples.at(10, 20), hill(10, 20) * (size == 4 ? 100 : 1), size == 1 ? 2e-3 : 1e-5);
    }
  }
}

TEST(Heightmap, AnOblongNeedsItsSize) {
  const std::string bytes = rawHills(40, 30, 2, false);
  EXPECT_NEAR(read(bytes, "a.r16", {.width = 40, .rows = 30}).samples.at(39, 2), hill(39, 2), 1e-5);
  EXPECT_TRUE(
      failsWith([&] { read(bytes, "a.r16"); }, {"a.r16", "2400", "34 x 34", "2312", "2450", "terrain.heightmap_rows"}));
  EXPECT_TRUE(failsWith([&] { read(bytes, "a.r16", {.width = 40, .rows = 31}); }, {"2400", "2480"}));
  EXPECT_TRUE(failsWith([&] { read(bytes, "a.r16", {.width = 8194}); }, {"8193"}));
  EXPECT_TRUE(failsWith([&] { read("", "a.r32"); }, {"0 bytes"}));
}

TEST(Heightmap, AByteOrderInDoubtIsAskedFor) {
  const std::string bytes = "\1\0\2\0\3\0\4\0"s;
  EXPECT_TRUE(failsWith([&] { read(bytes, "a.r16"); }, {"terrain.heightmap_byte_order"}));
  EXPECT_EQ(read(bytes, "a.r16", {.byteOrder = ByteOrder::Little}).samples.at(0, 1), 3 / 65535.0F);
  EXPECT_EQ(read(std::string(8, '\0'), "flat.r16").samples.at(1, 1), 0);
  Warnings warnings;
  readHeightmap(rawHills(64, 64, 2, false), "a.r16", {.byteOrder = ByteOrder::Big}, warnings);
  EXPECT_TRUE(test::mentions(warnings.at(0), {"noise"}));
}

TEST(Heightmap, AColourPictureNeedsAChannel) {
  const std::string png = encodePng({3, 2, Rgba8(1, 153, 51, 255)});
  EXPECT_TRUE(failsWith([&] { read(png, "a.png"); }, {"Terrain-RGB", "terrain.heightmap_channel"}));
  EXPECT_FLOAT_EQ(read(png, "a.png", {.channel = Channel::G}).samples.at(2, 1), 0.6F);
  EXPECT_FLOAT_EQ(read(encodePng({2, 2, Rgba8(51, 0, 0, 255)}), "red.png").samples.at(0, 0), 0.2F);
  const Heightmap grey = read(encodePng({2, 2, Rgba8(51)}, PngChannels::Grey), "a.png");
  EXPECT_FLOAT_EQ(grey.samples.at(0, 0), 0.2F);
  EXPECT_EQ(grey.bits, 8);
  Image<Rgba8> inAlpha(2, 2, Rgba8(255));
  inAlpha.at(1, 0).a = 51;
  EXPECT_FLOAT_EQ(read(encodePng(inAlpha), "a.png").samples.at(1, 0), 0.2F);
}

TEST(Heightmap, SidesAreFrom2To8193) {
  EXPECT_EQ(read(encodePng({8193, 2}), "a.png").samples.width, 8193);
  EXPECT_TRUE(failsWith([] { read(encodePng({8194, 2}), "a.png"); }, {"8194 x 2", "8193"}));
  EXPECT_TRUE(failsWith([] { read(encodePng({5, 1}), "a.png"); }, {"2 x 2"}));
}

TEST(Heightmap, AnExrHoldsMetresAndNoGaps) {
  Image<vec3> picture(3, 2, vec3(120.5F, 0, 0));
  const Heightmap map = read(encodeExr(picture), "a.exr");
  EXPECT_EQ(map.samples.at(2, 1), 120.5F);
  EXPECT_FALSE(map.isFraction);
  EXPECT_TRUE(failsWith([&] { read(encodeExr(picture), "a.exr", {.channel = Channel::A}); }, {"B, G, R"}));
  picture.at(2, 1).r = NAN;
  EXPECT_TRUE(failsWith([&] { read(encodeExr(picture), "a.exr"); }, {"a.exr", "column 2, row 1", "nan"}));
}

TEST(Heightmap, RealFilesHaveTheirKnownValues) {
  SKIP_WITHOUT_SHARED("inputs/heightmaps");
  for (const auto& [name, side, bits, value] : {std::tuple("heightmap_16bit.png", 253, 16, 17009 / 65535.0),
                                                {"heightmap_16bit.exr", 253, 16, 0.0960083},
                                                {"dem_shackridge_200m_256x256.exr", 256, 32, 0.504327},
                                                {"heightmap.r16", 256, 16, 19336 / 65535.0},
                                                {"heightmap_bowl.png", 129, 8, 119 / 765.0}}) {
    const Heightmap map = read(test::sharedBytes("inputs/heightmaps/"s + name), name);
    EXPECT_EQ(map.samples.width, side) << name;
    EXPECT_EQ(map.bits, bits) << name;
    EXPECT_TRUE(map.isFraction) << name;
    EXPECT_NEAR(map.samples.at(10, 20), value, 1e-6) << name;
  }
}

TEST(Heightmap, RealLandShowsItsByteOrder) {
  SKIP_WITHOUT_SHARED("inputs/heightmaps");
  std::string bytes = test::sharedBytes("inputs/heightmaps/heightmap.r16");
  for (size_t i = 0; i < bytes.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
  EXPECT_EQ(read(bytes, "swapped.raw").samples.at(0, 0), 21914 / 65535.0F);
}

}  // namespace
}  // namespace sylva
