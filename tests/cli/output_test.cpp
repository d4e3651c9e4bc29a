// Stills and films, as a user asks for them.

#include <filesystem>

#include "cli/program.h"
#include "formats/picture.h"
#include "formats/radiance_picture.h"
#include "support/cubes.h"

namespace sylva {
namespace {

using test::mentions, test::Outcome;

class Output : public test::Cli {
 protected:
  Output() {
    withDriver = true;
    validated = false;
    writeFile(folder / "one.json", test::kOneTree);
  }

  Image<Rgba8> picture(const std::string& name) { return decodePicture(file(name), name); }

  static double meanDifference(const Image<Rgba8>& a, const Image<Rgba8>& b) {
    double sum = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) sum += glm::distance(vec3(a.pixels[i]), vec3(b.pixels.at(i)));
    return sum / static_cast<double>(a.pixels.size());
  }

  const std::string small = "render one.json --size 48x32 --samples 2 ";
};

TEST_F(Output, AStillIsTheSameFromAColdCacheAndAWarmOneAndInEveryFormat) {
  for (const char* name : {"cold.png", "warm.png", "a.JPG"}) resultOf(small + "-o " + name);
  EXPECT_TRUE(file("cold.png") == file("warm.png"));
  EXPECT_LT(meanDifference(picture("a.JPG"), picture("warm.png")), 6);
  resultOf(small + "--set render.scaling_3d_mode=fsr -o a.exr");
  EXPECT_EQ(decodeRadiance(file("a.exr"), "").width, 48);
}

TEST_F(Output, NamingACubeInASceneIsEnoughToApplyIt) {
  writeFile(folder / "looks/swap.cube", test::redBlueSwapCube());
  writeFile(folder / "looks/one.json",
            R"({"environment": {"adjustment_color_correction": "swap.cube"},)" + std::string(test::kOneTree + 1));
  resultOf(small + "-o plain.png");
  resultOf("render looks/one.json --size 48x32 --samples 2 -o swapped.png");
  Image<Rgba8> expected = picture("plain.png");
  for (Rgba8& pixel : expected.pixels) std::swap(pixel.r, pixel.b);
  EXPECT_LT(meanDifference(picture("swapped.png"), expected), 0.5);
  writeFile(folder / "cut.cube", "LUT_3D_SIZE 2\n0 0 0\n");
  expectRefusal(1, small + "--set environment.adjustment_color_correction=cut.cube -o a.png",
                {"cut.cube: line 2", "8 rows"});
}

TEST_F(Output, ADeviceWithNoGpuIsToldOfItsTierAndSize) {
  if (!resultOf("list gpus").starts_with("llvmpipe")) GTEST_SKIP() << "there is a GPU";
  const Outcome outcome = sylva("render one.json --set render.quality=auto --view depth -o a.png");
  EXPECT_TRUE(mentions(outcome.err, {"no GPU", "--quality medium and --size 960x540"}));
  EXPECT_EQ(picture("a.png").width, 960);
  EXPECT_FALSE(mentions(sylva(small + "--view depth -o a.png").err, {"no GPU"}));
}

TEST_F(Output, ARangeHasTheWholeFilmsBytesAndAnMp4ItsPictures) {
  const std::string film = small + "--flight --fps 40 ";
  EXPECT_TRUE(mentions(sylva(film + "-o whole.png").err, {"Filming", "left"}));
  EXPECT_EQ(resultOf(film + "--frames 3:9 -o part.png"), "part-0003.png\n");
  EXPECT_TRUE(file("part-0003.png") == file("whole-0003.png"));

  EXPECT_EQ(resultOf(film + "-o './-a: $(b).mp4'"), "./-a: $(b).mp4\n");
  resultOf(film + "-o again.mp4");
  EXPECT_TRUE(file("again.mp4") == file("-a: $(b).mp4"));
  EXPECT_TRUE(mentions(shell("ffprobe -show_streams again.mp4").out, {"nb_frames=4\n", "r_frame_rate=40/1", "bt709"}));
  shell("ffmpeg -i again.mp4 -start_number 0 seen-%d.png");
  EXPECT_LT(meanDifference(picture("seen-3.png"), picture("whole-0003.png")), 14);
}

TEST_F(Output, AMissingOrFailingFfmpegIsReportedBeforeAnyWork) {
  withDriver = false;
  const std::string film = "PATH=\"$PWD/bin\" \"$S\" " + small + "--flight -o a.mp4";
  EXPECT_TRUE(mentions(shell(film).err, {"a.mp4", "apt install ffmpeg"}));
  writeFile(folder / "bin/ffmpeg", "#!/bin/sh\nexit 1\n");
  std::filesystem::permissions(folder / "bin/ffmpeg", std::filesystem::perms::owner_all);
  EXPECT_TRUE(mentions(shell(film).err, {"a.mp4", "ffmpeg failed"}));
  EXPECT_EQ(folder.entryCount(), 2);
}

TEST_F(Output, AStoppedFilmKeepsItsFramesUnderAnotherNameAndSaysHowToGoOn) {
  writeFile(folder / "a.mp4", "my work");
  const Outcome outcome = shell("\"$S\" " + small + "--flight --set flight.keys.1.time=3000 -o a.mp4 2>log & " +
                                "until grep -q Filming log || ! kill -0 $!; do sleep 0.1; done; kill $!; wait $!");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_EQ(file("a.mp4"), "my work");
  ASSERT_TRUE(outcome.out.starts_with("a-0000-"));
  const int kept = std::stoi(outcome.out.substr(7));
  EXPECT_TRUE(mentions(file("log"), {fmt::format("--frames {}:90000", kept)}));
  EXPECT_TRUE(mentions(shell("ffprobe -show_streams a-0000-*.mp4").out, {fmt::format("nb_frames={}\n", kept)}));
  EXPECT_EQ(folder.entryCount(), 4);
}

}  // namespace
}  // namespace sylva
