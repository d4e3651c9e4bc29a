#include "formats/radiance_picture.h"
#include "support/errors.h"
#include "support/shared_data.h"
#include "world/panorama.h"
#include "world/sky.h"

namespace sylva {
namespace {

using namespace std::string_literals;

/// Two rows of 8 pixels, each channel one run: (1, 0.5, 0.25), and then four times that.
std::string smallHdr() {
  const auto row = [](char exponent) { return "\x02\x02\x00\x08\x88\x80\x88\x40\x88\x20\x88"s + exponent; };
  return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" + row('\x81') + row('\x83');
}

TEST(Radiance, AnHdrIsReadTopRowFirst) {
  const Image<vec3> picture = decodeRadiance(smallHdr(), "a.hdr");
  EXPECT_EQ(picture.at(7, 0), vec3(1, 0.5F, 0.25F));
  EXPECT_EQ(picture.at(0, 1), vec3(4, 2, 1));
}

TEST(Radiance, AnExrKeepsEveryBit) {
  Image<vec3> picture(3, 2, vec3(1e-9F, 0.1F, 3e5F));
  picture.at(2, 1) = {1, 2, 3};
  EXPECT_EQ(decodeRadiance(encodeExr(picture), "a.exr").pixels, picture.pixels);
}

TEST(Radiance, AFileCutAnywhereIsRefusedByName) {
  for (const std::string& whole : {smallHdr(), encodeExr({4, 2, vec3(1)})}) {
    for (size_t size = 0; size < whole.size(); ++size) {
      EXPECT_TRUE(test::failsWith([&] { decodeRadiance(whole.substr(0, size), "cut"); }, {"cut: "})) << size;
    }
  }
}

TEST(Radiance, AHugeSkyIsRefusedFromItsHeader) {
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 10000 +X 20000\n";
  EXPECT_TRUE(test::failsWith([&] { decodeRadiance(header, "a.hdr"); }, {"a.hdr", "20000 x 10000", "8192"}));
}

TEST(Radiance, APhotographedSunIsFoundWhereItIs) {
  SKIP_WITHOUT_SHARED("inputs/skies");
  for (const auto& [name, pixel] : {std::pair("rooitou_park_1k.hdr", ivec2(614, 226)), {"forest.exr", {613, 199}}}) {
    Image<vec3> picture = decodeRadiance(test::sharedBytes("inputs/skies/"s + name), name);
    Warnings warnings;
    cleanPanorama(picture, name, warnings);
    const Sky sky = computeSky({}, picture);
    EXPECT_LT(glm::distance(sky.toSun, directionOfPixel(pixel, {1024, 512})), toRadians(1)) << name;
    EXPECT_NEAR((meanRadiance(sky.radiance).g + sky.sunIrradiance.g / (4 * kPi)) / meanRadiance(picture).g, 1, 1e-3F);
  }
}

}  // namespace
}  // namespace sylva
