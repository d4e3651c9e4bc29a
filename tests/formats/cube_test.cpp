#include "formats/cube.h"

#include <regex>

#include "support/cubes.h"
#include "support/errors.h"
#include "support/shared_data.h"

namespace sylva {
namespace {

constexpr vec3 kColour{0.2F, 0.5F, 0.9F};

testing::AssertionResult grades(const std::string& text, const vec3& colour, const vec3& expected) {
  const vec3 found = readCube(text, "a.cube").apply(colour);
  if (glm::distance(found, expected) < 2e-4F) return testing::AssertionSuccess();
  return testing::AssertionFailure() << found.r << " " << found.g << " " << found.b << " from " << text.substr(0, 200);
}

std::string replaced(const std::string& text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

TEST(Cube, AnIdentityOfAnySizeChangesNothing) {
  for (const int side : {2, 17, 32, 33}) EXPECT_TRUE(grades(test::identityCube(side), kColour, kColour));
}

TEST(Cube, TheWaysThatPeopleSaveItGiveOneResult) {
  const std::string plain = test::redBlueSwapCube();
  for (const std::string& text :
       {plain, "\xef\xbb\xbf" + plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"),
        replaced(plain, " ", "\t"), replaced(plain, "\n", "  # note\n\n "), replaced(plain, "\\.", ","),
        replaced(plain, "0 ", "0, "), replaced(plain, "0 ", "0,"), replaced(plain, "\\.000000", ""),
        replaced(plain, "1\\.000000", "+1e0"), replaced(plain, "LUT_3D_SIZE", "lut_3d_size"),
        "TITLE my look, no quotes\n" + plain, "TITLE \"caf\xe9 #2\"\n" + plain, plain.substr(0, plain.size() - 1),
        "TITLE \"a\"\nLUT_3D_INPUT_RANGE 0.0 1.0\n" + plain}) {
    EXPECT_TRUE(grades(text, kColour, {0.9F, 0.5F, 0.2F}));
  }
}

TEST(Cube, RangesCurvesAndShapersApply) {
  const std::string identity = test::identityCube(2);
  EXPECT_TRUE(grades("DOMAIN_MIN 0 0 -1\nDOMAIN_MAX 2 0.25 1\n" + identity, kColour, {0.1F, 1, 0.95F}));
  EXPECT_TRUE(grades("LUT_3D_INPUT_RANGE 0 2\n" + identity, kColour, kColour / 2.0F));
  EXPECT_TRUE(grades("LUT_1D_SIZE 3\n0 0 1\n1 -0.5 1\n1 2 0\n", kColour, {0.4F, -0.5F, 0.2F}));
  EXPECT_TRUE(grades("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n2 2 2\n" +
                         test::cubeRows(2, [](vec3 colour) { return 1.0F - colour; }),
                     kColour, 1.0F - kColour / 2.0F));
  EXPECT_TRUE(grades("LUT_IN_VIDEO_RANGE\n" + identity, {0, 1, 1}, vec3(64, 940, 940) / 1023.0F));
  EXPECT_TRUE(grades("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" + identity, kColour, kColour));
}

TEST(Cube, AFaultIsGivenWithItsLineAndBothCounts) {
  const auto fails = [](const std::string& text, std::initializer_list<std::string_view> parts) {
    return test::failsWith([&] { readCube(text, "a.cube"); }, parts);
  };
  const std::string rows = test::cubeRows(2, [](vec3 colour) { return colour; });
  EXPECT_TRUE(fails("LUT_3D_SIZE 3\n" + rows + "\n", {"a.cube: line 9", "needs 27 rows", "has 8"}));
  EXPECT_TRUE(fails("LUT_1D_SIZE 5\n" + rows, {"line 7", "needs 5 rows", "has 8"}));
  EXPECT_TRUE(fails("# big\nLUT_3D_SIZE 100000\n" + rows, {"line 2", "256", "1000000000000000 rows", "has 8"}));
  for (const char* row : {"nan 0 0", "0 -NaN 0", "0 0 inf", "0 1e99 0", "0 0", "0 0 0 0"}) {
    EXPECT_TRUE(fails(fmt::format("LUT_1D_SIZE 3\n0 0 0\n{}\n1 1 1", row), {"line 3", "needs 3 rows", "has 3"}));
  }
  for (const char* size : {"1", "-4", "2.5", "", "1e300"}) {
    EXPECT_TRUE(fails(fmt::format("LUT_3D_SIZE {}\n", size) + rows, {"line 1", "2 to 256"}));
  }
  EXPECT_TRUE(fails(rows, {"line 1", "LUT_3D_SIZE"}));
  EXPECT_TRUE(fails("", {"not a .cube"}));
  EXPECT_TRUE(fails("LUT_3D_SIZE 2\nGAMMA 2.2\n" + rows, {"line 2", "GAMMA"}));
  EXPECT_TRUE(fails("DOMAIN_MAX 1 0 1\nLUT_3D_SIZE 2\n" + rows, {"line 1", "above DOMAIN_MIN"}));
  EXPECT_TRUE(fails(std::string("L\0U\0T\0", 6), {"UTF-8"}));
}

TEST(Cube, OtherProgramsFilesGradeAsTheySay) {
  const auto text = [](const std::string& name) { return test::sharedBytes("inputs/luts/" + name + ".cube"); };
  SKIP_WITHOUT_SHARED("inputs/luts");
  EXPECT_TRUE(grades(text("identity_DaVinciResolve33_3D"), kColour, kColour));
  EXPECT_TRUE(grades(text("identity_DaVinciResolve1024_1D"), kColour, kColour));
  EXPECT_TRUE(grades(text("halfred_iridas"), kColour, {0.1F, 0.5F, 0.9F}));
  EXPECT_TRUE(grades(text("Colour_Correct"), {1, 0, 0}, {1.196841F, -0.053117F, -0.053117F}));
  const vec3 grey = readCube(text("grayscale"), "").apply(kColour);
  EXPECT_NEAR(grey.r, grey.b, 1e-4F);
  const ColourTable shaped = readCube(text("Three_Dimensional_Table_With_Shaper"), "");
  EXPECT_EQ(ivec2(shaped.curves.size, shaped.cube.size), ivec2(10, 3));
}

}  // namespace
}  // namespace sylva
