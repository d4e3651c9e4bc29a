#include "formats/scans.h"

#include <spng.h>

#include <cmath>
#include <cstdlib>

#include "core/colour.h"
#include "formats/picture.h"
#include "formats/png.h"
#include "support/errors.h"

namespace sylva {
namespace {

using test::failsWith;

/// A PNG of one row. A palette has a clear red and a solid green.
std::string pngOf(uint32_t width, uint8_t depth, spng_color_type type, const std::vector<uint8_t>& row) {
  spng_ctx* context = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
  spng_ihdr header{width, 1, depth, static_cast<uint8_t>(type)};
  spng_set_ihdr(context, &header);
  if (type == SPNG_COLOR_TYPE_INDEXED) {
    spng_plte palette{2, {{255, 0, 0}, {0, 255, 0}}};
    spng_trns alphas{.n_type3_entries = 1, .type3_alpha = {0}};
    spng_set_plte(context, &palette);
    spng_set_trns(context, &alphas);
  }
  EXPECT_EQ(spng_encode_image(context, row.data(), row.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
  size_t size = 0;
  int status = 0;
  void* bytes = spng_get_png_buffer(context, &size, &status);
  std::string file(static_cast<char*>(bytes), size);
  std::free(bytes);
  spng_ctx_free(context);
  return file;
}

TEST(Picture, ReadsEachKindOfPng) {
  const auto pixels = [](const std::string& file) { return decodePicture(file, "a.png").pixels; };
  using Pixels = std::vector<Rgba8>;
  EXPECT_EQ(pixels(pngOf(2, 1, SPNG_COLOR_TYPE_INDEXED, {0x40})), (Pixels{{255, 0, 0, 0}, {0, 255, 0, 255}}));
  EXPECT_EQ(pixels(pngOf(1, 8, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, {7, 9})), (Pixels{{7, 7, 7, 9}}));
  EXPECT_EQ(pixels(pngOf(1, 16, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, {1, 9, 2, 9, 3, 9, 4, 9})), (Pixels{{1, 2, 3, 4}}));
  EXPECT_EQ(pixels(pngOf(1, 8, SPNG_COLOR_TYPE_TRUECOLOR, {1, 2, 3})), (Pixels{{1, 2, 3, 255}}));
}

TEST(Picture, RefusesWhatIsHugeCutShortOrForeign) {
  const auto reading = [](const std::string& file) { return [file] { decodePicture(file, "leaf.png"); }; };
  const std::string wide = pngOf(8193, 8, SPNG_COLOR_TYPE_GRAYSCALE, std::vector<uint8_t>(8193));
  EXPECT_TRUE(failsWith(reading(wide.substr(0, 41)), {"leaf.png", "8193 x 1", "8192"}));
  // The header of a grey JPEG, and nothing more.
  const std::string tall("\xff\xd8\xff\xc0\x00\x0b\x08\xff\xff\xff\xff\x01\x01\x11\x00", 15);
  EXPECT_TRUE(failsWith(reading(tall), {"leaf.png", "65535 x 65535"}));
  EXPECT_TRUE(failsWith(reading("GIF89a"), {"leaf.png", "neither"}));
  const std::string whole = encodePng({4, 4, Rgba8(9)});
  // The last 20 bytes are two checksums and the end mark.
  for (size_t size = 0; size < whole.size() - 20; ++size) {
    ASSERT_TRUE(failsWith(reading(whole.substr(0, size)), {"leaf.png"})) << size;
  }
}

TEST(LeafImage, KeepsItsShapeAndLosesItsWhiteBackground) {
  // Twice as tall as wide; a green bar down the middle, whose soft edge was blended with white.
  Image<Rgba8> picture(50, 100, {255, 255, 255, 0});
  for (int y = 0; y < 100; ++y) {
    for (int x = 14; x < 36; ++x) picture.at(x, y) = x % 21 == 14 ? Rgba8(148, 188, 138, 128) : Rgba8(40, 120, 20, 255);
  }
  for (const int size : {32, 256}) {
    const Image<Rgba8> colour = sprigFromPicture(picture, size, "leaf.png").colour;
    double covered = 0;
    for (const Rgba8& pixel : colour.pixels) {
      ASSERT_EQ(Rgba8(pixel.r, pixel.g, pixel.b, 0), Rgba8(40, 120, 20, 0));
      covered += pixel.a / 255.0 / size / size;
    }
    EXPECT_NEAR(covered, 0.21, 0.005);
    EXPECT_EQ(colour.at(size / 2, size / 2).a, 255);
  }

  Image<Rgba8> wide(8, 2, Rgba8(255));
  wide.at(0, 0).a = 0;
  const Image<Rgba8> low = sprigFromPicture(wide, 8, "leaf.png").colour;
  EXPECT_TRUE(low.at(4, 7).a == 255 && low.at(4, 5).a == 0) << "it stands on the card's bottom edge";
}

TEST(LeafImage, NeedsAlphaAndSomethingSolid) {
  EXPECT_TRUE(failsWith([] { sprigFromPicture({4, 4, Rgba8(255)}, 32, "leaf.jpg"); }, {"leaf.jpg", "no alpha"}));
  EXPECT_TRUE(failsWith([] { sprigFromPicture({4, 4, Rgba8(0)}, 32, "leaf.png"); }, {"leaf.png", "transparent"}));
}

TEST(BarkFolder, IsReadByEitherSitesNames) {
  Warnings warnings;
  const auto find = [&](const std::vector<std::string>& files) { return findBarkMaps(files, "scan", warnings); };
  const BarkMaps ambient = find({"Bark7.png", "._Bark7_2K-JPG_Color.jpg", "Bark7_2K-JPG_NormalDX.jpg",
                                 "Bark7_2K-JPG_NormalGL.jpg", "Bark7_2K-JPG_Color.JPG", "Bark7_1K-PNG_Color.png",
                                 "Bark7_2K-JPG_AmbientOcclusion.jpg", "Bark7_2K-JPG.usdc"});
  EXPECT_EQ(ambient.colour, "Bark7_2K-JPG_Color.JPG");
  EXPECT_EQ(ambient.normal, "Bark7_2K-JPG_NormalGL.jpg");
  EXPECT_EQ(ambient.occlusion, "Bark7_2K-JPG_AmbientOcclusion.jpg");
  EXPECT_EQ(ambient.greenDown, false);
  const BarkMaps haven = find({"rough_ao_diff_4k.jpg", "rough_ao_nor_dx_4k.png", "rough_ao_arm_4k.jpg"});
  EXPECT_TRUE(haven.roughness.empty() && haven.occlusion.empty() && haven.arm == "rough_ao_arm_4k.jpg");
  EXPECT_EQ(haven.greenDown, true);
  EXPECT_EQ(warnings, Warnings{});

  EXPECT_EQ(find({"a_diff_1k.jpg", "a_nor_gl_1k.exr"}).normal, "a_nor_gl_1k.exr");
  find({"a_diff_1k.jpg", "a_nor_gl_1k.tif"});
  EXPECT_TRUE(test::mentions(warnings.at(0), {"a_nor_gl_1k.tif", "PNG"}));
  EXPECT_TRUE(failsWith([&] { find({"a_rough.jpg"}); }, {"scan", "no colour map"}));
  EXPECT_TRUE(failsWith([&] { find({"a_Color.jpg", "b_Color.jpg"}); }, {"a_Color.jpg", "b_Color.jpg"}));
}

/// The normals of bumps, with green up the picture or down it.
Image<Rgba8> bumps(bool greenDown) {
  Image<Rgba8> normals(32, 32);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      const vec2 angle = vec2(x, -y) * (kPi / 8);
      const vec2 slope(std::cos(angle.x) * std::sin(angle.y), std::sin(angle.x) * std::cos(angle.y));
      const vec3 normal = glm::normalize(vec3(-slope.x, greenDown ? slope.y : -slope.y, 1)) * 0.5F + 0.5F;
      normals.at(x, y) = {toByte(normal.x), toByte(normal.y), toByte(normal.z), 255};
    }
  }
  return normals;
}

TEST(BarkFolder, PacksItsMapsAndTurnsGreenUp) {
  const auto read = [](const std::string& file) {
    return file == "gl" || file == "dx" ? bumps(file == "dx")
                                        : Image<Rgba8>(8, 8, file == "arm" ? Rgba8(10, 20, 30, 255) : Rgba8(99));
  };
  EXPECT_EQ(barkFromMaps({.colour = "c", .arm = "arm"}, read, 32).orm.at(3, 3), Rgba8(10, 20, 0, 0));
  EXPECT_EQ(barkFromMaps({.colour = "c", .roughness = "r"}, read, 32).orm.at(3, 3), Rgba8(255, 99, 0, 0));
  EXPECT_EQ(barkFromMaps({.colour = "c"}, read, 32).normal.at(3, 3), Rgba8(128, 128, 255, 255));
  for (const BarkMaps& maps : std::vector<BarkMaps>{{.colour = "c", .normal = "gl", .greenDown = false},
                                                    {.colour = "c", .normal = "dx", .greenDown = true},
                                                    {.colour = "c", .normal = "gl"},
                                                    {.colour = "c", .normal = "dx"}}) {
    EXPECT_NEAR(barkFromMaps(maps, read, 32).normal.at(4, 0).g, 37, 1) << maps.normal;
  }
}

TEST(BarkFolder, AnOblongScanIsRepeatedAndNotStretched) {
  Image<Rgba8> scan(16, 32, {0, 0, 0, 255});
  scan.at(3, 5).r = 255;
  const Image<Rgba8> colour = barkFromMaps({.colour = "c"}, [&](const std::string&) { return scan; }, 32).colour;
  EXPECT_TRUE(colour.at(3, 5).r == 255 && colour.at(19, 5).r == 255 && colour.at(4, 5).r == 0);
}

}  // namespace
}  // namespace sylva
