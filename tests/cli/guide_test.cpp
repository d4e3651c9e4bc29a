#include <cmath>

#include "cli/program.h"
#include "formats/picture.h"

namespace sylva {
namespace {

using Guide = test::Cli;

TEST_F(Guide, TakesAHeightmapAndAListOfTreesToAPicture) {
  withDriver = true;
  validated = false;
  const std::string page = readFile(SYLVA_DOCS_DIR "/guide.md", test::kAnySize);
  const auto block = [&](const std::string& language) {
    const size_t start = page.find('\n', page.find("```" + language)) + 1;
    return page.substr(start, page.find("```", start) - start);
  };
  std::string hills;
  for (int i = 0; i < 65 * 65; ++i) {
    const auto height = static_cast<int>(30000 + 20000 * std::sin(i % 65 * 0.1) * std::cos((i - i % 65) * 0.001));
    hills += {static_cast<char>(height % 256), static_cast<char>(height / 256)};
  }
  writeFile(folder / "hills.r16", hills);
  writeFile(folder / "trees.csv", block("csv"));
  writeFile(folder / "land.json", block("json"));

  // Only its size, its tier and its view are not the guide's.
  const test::Outcome outcome =
      shell("sylva() { \"$S\" \"$@\" --size 96x54 --quality low --view depth; }\n" + block("sh"));
  ASSERT_EQ(outcome.exitCode, 0) << outcome.err;
  EXPECT_TRUE(test::mentions(outcome.err, {"Drawing 4 trees", "from 3.8 to 19.1 m"}));
  EXPECT_FALSE(test::mentions(outcome.err, {"warning"}));
  // Depths from 25 to 60 m, above the ground, are the trees' crowns.
  const Image<Rgba8> picture = decodePicture(file("land.png"), "");
  const auto isCrown = [](const Rgba8& pixel) { return pixel.r > 113 && pixel.r < 133; };
  EXPECT_GT(std::count_if(picture.pixels.begin(), picture.pixels.begin() + 96L * 27, isCrown), 150);
}

}  // namespace
}  // namespace sylva
