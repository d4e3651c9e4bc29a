// Runs the program as a user would.

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "assets/files.h"
#include "cli/arguments.h"
#include "cli/program.h"
#include "formats/png.h"
#include "formats/radiance_picture.h"

namespace sylva {
namespace {

using test::Cli, test::kAnySize, test::kOneTree, test::mentions, test::Outcome;

TEST_F(Cli, PrintsItsVersionAndHelp) {
  EXPECT_EQ(resultOf("--version"), "sylva " SYLVA_VERSION "\n");
  EXPECT_TRUE(mentions(resultOf("tree --help"), {"--seed", "--lod"}));
}

TEST_F(Cli, BadUsageExitsWithTwo) {
  expectRefusal(2, "", {"tree", "render"});
  expectRefusal(2, "rendr", {"did you mean \"render\"?"});
  expectRefusal(2, "list preset", {"did you mean \"presets\"?"});
  expectRefusal(2, "tree 'Oak Small'", {"--output", "sylva tree --help"});
  expectRefusal(2, "tree Oak Small -o a.glb", {"Small"});
  expectRefusal(2, "tree 'Oak Small' -o a.fbx", {"a.fbx", ".glb"});
  for (const std::string option :
       {"--lod 8", "--style toy", "--seed nan", "--seed 1,5", "--scale 0", "--texture-size 100"}) {
    expectRefusal(2, "tree 'Oak Small' -o a.glb " + option, {option.substr(0, option.find(' '))});
  }
  for (const std::string option : {"--size 0x10", "--size 1920", "--size 99999x1", "--quality best", "--camera 1,2,3",
                                   "--camera 1,2,3,1,2,3", "--frames 0:1", "--frames 2:2 --flight"}) {
    expectRefusal(2, "render -o a.png " + option, {option.substr(0, option.find(' '))});
  }
  EXPECT_EQ(folder.entryCount(), 0);
}

TEST(Arguments, RenderAndBenchTakeTheirOptions) {
  const std::vector<const char*> render{"sylva", "render",   "--set",          "a=[1,2]",   "my.json",
                                        "--set", "b=c d",    "--size",         "640X010",   "-o",
                                        "a.png", "--camera", "-1,2,3,4,5,6.5", "--quality", "low"};
  const auto drawn = std::get<RenderArguments>(parseArguments(static_cast<int>(render.size()), render.data()));
  EXPECT_EQ(drawn.scene, "my.json");
  EXPECT_EQ(drawn.settings, (std::vector<std::string>{"a=[1,2]", "b=c d"}));
  EXPECT_EQ(drawn.size, ivec2(640, 10));
  EXPECT_EQ(drawn.quality, Quality::Low);
  EXPECT_EQ(drawn.camera.value_or(Camera{}).position, vec3(-1, 2, 3));
  EXPECT_EQ(drawn.camera.value_or(Camera{}).target, vec3(4, 5, 6.5F));

  const std::vector<const char*> bench{"sylva", "bench", "my.json", "--frames", "9", "--flight", "--json"};
  const auto timed = std::get<BenchArguments>(parseArguments(static_cast<int>(bench.size()), bench.data()));
  EXPECT_EQ(timed.render.scene, "my.json");
  EXPECT_EQ(timed.frames, 9);
  EXPECT_TRUE(timed.json && timed.render.flight);
}

TEST_F(Cli, ListsWithNoVulkanDriver) {
  EXPECT_TRUE(mentions(resultOf("list"), {"  Oak Medium\n", "  valley\n", "  r1 (valley)\n", "mesa-vulkan-drivers"}));
  EXPECT_EQ(std::ranges::count(resultOf("list presets"), '\n'), 45);
}

TEST_F(Cli, WithNoDisplayTheStudioPointsToRender) {
  const Outcome outcome = shell("env -u DISPLAY -u WAYLAND_DISPLAY XDG_STATE_HOME=\"$PWD\" \"$S\" view valley");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_TRUE(mentions(outcome.err, {"display", "`sylva render`"}));
  expectRefusal(1, "view 'Oak Medum'", {"did you mean \"Oak Medium\"?"});
  expectRefusal(1, "view valley --shot r0", {"r0"});
  EXPECT_EQ(folder.entryCount(), 0);
}

TEST_F(Cli, TheSettingsPageIsCurrent) {
  EXPECT_TRUE(resultOf("list settings") == readFile(SYLVA_DOCS_DIR "/settings.md", kAnySize))
      << "run: build/release/sylva list settings > docs/settings.md";
}

TEST_F(Cli, InitWritesASceneButNeverOverOne) {
  EXPECT_EQ(resultOf("init mine.json"), "mine.json\n");
  EXPECT_TRUE(mentions(file("mine.json"), {"//", "\"terrain\""}));
  writeFile(folder / "mine.json", "my work");
  expectRefusal(1, "init mine.json", {"mine.json", "exists already"});
  EXPECT_EQ(file("mine.json"), "my work");
}

TEST_F(Cli, AnExportRegrowsToTheSameBytes) {
  EXPECT_EQ(resultOf("tree oak-small --seed -7.5 --scale 1 --set branch.levels=2 --texture-size 32 -o a.glb"),
            "a.glb\n");
  resultOf("tree a.glb --texture-size 32 -o b.GLTF");
  resultOf("tree b.GLTF --texture-size 32 -o c.glb");
  EXPECT_TRUE(file("a.glb") == file("c.glb"));
  EXPECT_TRUE(mentions(file("b.GLTF"), {"Oak_Small_LOD0", "Oak_Small_LOD2"}));
  resultOf("tree a.glb -o mine.json");
  EXPECT_TRUE(mentions(file("mine.json"), {"\"seed\": -7.5", "\"levels\": 2", "\"scale\": 1"}));
  resultOf("tree mine.json --lod 1 --texture-size 32 -o one.gltf");
  EXPECT_TRUE(mentions(file("one.gltf"), {"mine_LOD1"}));
  EXPECT_FALSE(mentions(file("one.gltf"), {"mine_LOD0"}));
}

TEST_F(Cli, ProductionAndStyleReachEveryFile) {
  resultOf("tree ash-small --production --texture-size 32 -o a.gltf");
  EXPECT_TRUE(mentions(file("a.gltf"), {"Ash_Small_LOD2", "Ash_Small_Impostor", "TEXCOORD_7"}));
  resultOf("tree a.gltf --style lowpoly -o a.json");
  EXPECT_TRUE(mentions(file("a.json"), {"\"production\": true", "\"style\": \"lowpoly\""}));
  expectRefusal(1, "tree a.json --lod 3 -o b.glb", {"a.json", "last level is 2"});
}

TEST_F(Cli, OwnImagesFollowATreeAndOutliveTheirFilesInAGlb) {
  Image<Rgba8> picture(8, 8, {90, 60, 30, 255});
  writeFile(folder / "private/bark/elm_diff_1k.png", encodePng(picture));
  expectRefusal(1, "tree ash-small --leaf-image private/bark/elm_diff_1k.png -o a.json",
                {"elm_diff_1k.png", "no alpha"});
  expectRefusal(1, "tree ash-small --leaf-image gone.png -o a.glb", {"gone.png", "No such file"});
  expectRefusal(1, "tree ash-small --bark-folder gone -o a.glb", {"gone", "No such file"});
  std::fill_n(picture.pixels.begin(), 20, Rgba8(0));
  writeFile(folder / "private/leaf.png", encodePng(picture));
  writeFile(folder / "caf\xe9.png", encodePng(picture));
  expectRefusal(1, "tree ash-small --leaf-image caf\xe9.png -o a.json", {"a.json", "UTF-8"});

  resultOf(fmt::format("tree ash-small --leaf-image '{}' --bark-folder private/bark -o trees/a.json",
                       folder / "private/leaf.png"));
  EXPECT_TRUE(mentions(file("trees/a.json"), {"\"../private/leaf.png\"", "\"../private/bark\""}));
  resultOf("tree trees/a.json --production --texture-size 64 -o a.glb");
  EXPECT_FALSE(mentions(file("a.glb"), {"private"}));
  std::filesystem::remove_all(folder / "private");
  resultOf("tree a.glb --style lowpoly --texture-size 32 -o toy.glb");
  resultOf("tree toy.glb -o again/a.json");
  resultOf("tree again/a.json --style realistic --texture-size 64 -o b.glb");
  EXPECT_TRUE(file("a.glb") == file("b.glb"));
}

TEST_F(Cli, AFailureLeavesTheOutputAsItWas) {
  writeFile(folder / "broken.json", "{\n\"seed\": }");
  writeFile(folder / "huge.json", R"({"leaves": {"count": 1e9}})");
  for (const std::string output : {"old.glb", "old.json", "old.png"}) {
    writeFile(folder / output, "my work");
    expectRefusal(1, "tree 'Oak Medum' -o " + output, {"Oak Medium"});
    expectRefusal(1, "tree absent.json -o " + output, {"absent.json", "No such file"});
    expectRefusal(1, "tree broken.json -o " + output, {"broken.json:2:9"});
    expectRefusal(1, "tree huge.json -o " + output, {"huge.json", "leaves.count"});
    expectRefusal(1, "tree 'Oak Small' --set branch.level=2 -o " + output, {"branch.level", "levels"});
    EXPECT_EQ(file(output), "my work");
  }
}

TEST_F(Cli, UnknownKeysGetOneWarning) {
  writeFile(folder / "mine.json", R"({"sead": 1, "leaves": {"cout": 3}})");
  const Outcome outcome = sylva("tree mine.json -o out.json");
  EXPECT_EQ(outcome.exitCode, 0);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  EXPECT_TRUE(mentions(outcome.err, {"warning", "mine.json", "sead", "leaves.cout"}));
}

TEST_F(Cli, DrawingWithNoVulkanDriverSaysWhatToInstall) {
  expectRefusal(1, "render --shot r1 -o a.png", {"mesa-vulkan-drivers"});
  expectRefusal(1, "tree 'Oak Small' -o a.png", {"mesa-vulkan-drivers"});
  EXPECT_EQ(folder.entryCount(), 0);
}

TEST_F(Cli, DrawsATreeAtTheSizeAskedFor) {
  withDriver = true;
  EXPECT_EQ(resultOf("tree 'Bush 1' --size 48x32 -o a.png"), "a.png\n");
  EXPECT_EQ(file("a.png").substr(12, 12), std::string("IHDR\0\0\0\x30\0\0\0\x20", 12));
}

TEST_F(Cli, BakeFillsTheCacheWithNoVulkanDriver) {
  writeFile(folder / "one.json", kOneTree);
  const Outcome cold = sylva("bake one.json");
  EXPECT_EQ(cold.out, streams.path() + "\n");
  EXPECT_TRUE(mentions(cold.err, {"Baking oak (1 of 1)\n", "not the probes", "Vulkan"}));
  EXPECT_FALSE(mentions(sylva("bake one.json").err, {"Baking"}));
}

TEST_F(Cli, BakeLeavesARenderNothingToAddToTheCache) {
  withDriver = true;
  writeFile(folder / "one.json", kOneTree);
  const auto entries = [&] { return std::distance(std::filesystem::recursive_directory_iterator(streams.path()), {}); };
  resultOf("bake one.json");
  const auto baked = entries();
  resultOf("render one.json --size 16x16 -o a.png");
  EXPECT_EQ(entries(), baked);
  resultOf("render one.json --size 16x16 --set environment.sun_azimuth=0 -o a.png");
  EXPECT_GT(entries(), baked);
}

TEST_F(Cli, BakeAndBenchLevelsAskForTheValidationLayerToo) {
  withDriver = true;
  writeFile(folder / "one.json", kOneTree);
  for (const std::string command : {"bake one.json", "bench levels 'Bush 1'"}) {
    EXPECT_TRUE(mentions(shell("VK_LAYER_PATH=absent \"$S\" " + command).err, {"validation layer was not found"}))
        << command;
  }
}

TEST_F(Cli, AnExrFromEitherRendererIsTheSkysOwnRadiance) {
  withDriver = true;
  Image<vec3> sky(16, 8, vec3(0.25F, 0.5F, 2));
  sky.at(3, 2).r = std::nanf("");
  writeFile(folder / "scenes/sky.exr", encodeExr(sky));
  writeFile(folder / "scenes/up.json", R"({"species": [], "stands": [], "cover": [], "horizon": {"distance": 0},
    "terrain": {"size": 32}, "render": {"quality": "low"}, "camera": {"position": [0, 9, 0], "target": [0, 99, 1], "exposure": 3},
    "environment": {"sky": "sky.exr", "fog_enabled": false, "volumetric_fog_enabled": false}})");
  for (const char* how : {"", "--reference"}) {
    resultOf(fmt::format("render scenes/up.json --size 8x8 {} -o a.exr", how));
    EXPECT_LT(glm::distance(decodeRadiance(file("a.exr"), "a.exr").at(4, 4), vec3(0.25F, 0.5F, 2)), 0.005F) << how;
  }
  writeFile(folder / "cut.exr", encodeExr(sky).substr(0, 350));
  expectRefusal(1, "render scenes/up.json --set environment.sky=cut.exr -o a.png", {"cut.exr", "damaged"});
  expectRefusal(1, "render scenes/up.json --set environment.sky=no.hdr -o a.png", {"no.hdr"});
  expectRefusal(1, "render scenes/up.json --set environment.sky_energy=1e4 -o a.png", {"sky.exr", "sky_energy"});
  expectRefusal(1, "render --view depth -o a.exr", {"--view depth", "indirect"});
}

TEST_F(Cli, ASmallWoodIsLitAsTheReferenceLightsIt) {
  withDriver = true;
  validated = false;
  writeFile(folder / "wood.json", R"({"terrain": {"size": 64}, "horizon": {"distance": 0}, "clearings": [],
    "species": [{"name": "oak", "tree": "Oak Forest"}], "stands": [{"name": "wood", "density": 170, "edge_width": 0}],
    "cover": [{"plant": "fern", "density": 0.3, "light": [0, 1]}], "camera": {"position": [-14, 1.6, 3], "target": [9, 4, -4]}})");
  for (const std::string sun : {"21", "60"}) {
    const auto report = nlohmann::json::parse(
        resultOf("bench light wood.json --size 160x90 --json --set environment.sun_elevation=" + sun));
    ASSERT_EQ(report["comparisons"].size(), 2);
    for (const nlohmann::json& found : report["comparisons"]) {
      EXPECT_LT(std::abs(found["mean_error"].get<double>()), 0.15) << sun << found;
      EXPECT_LT(found["median_stops"], 0.3) << sun << found;
      EXPECT_LT(found["p90_stops"], 0.7) << sun << found;
    }
  }
}

TEST_F(Cli, AReusedGeneratorAllocatesOnlyItsOutput) {
  const auto report = nlohmann::json::parse(resultOf("bench trees --json"));
  ASSERT_EQ(report["presets"].size(), 16);
  for (const nlohmann::json& preset : report["presets"]) EXPECT_EQ(preset["spare_allocations"], 0) << preset;
}

TEST_F(Cli, DrawsEachViewAndEachFrameOfAFlight) {
  withDriver = true;
  writeFile(folder / "one.json", kOneTree);
  std::set<std::string> pictures;
  for (const char* view : {"albedo", "normal", "depth", "level", "motion", "indirect", "probes", "ao", "cascades"}) {
    resultOf(fmt::format("render one.json --size 32x32 --view {} -o a.png", view));
    pictures.insert(file("a.png"));
  }
  EXPECT_EQ(pictures.size(), 9);
  EXPECT_EQ(resultOf("render one.json --size 32x32 --view depth --flight --frames 1:3 -o f.png"),
            "f-0001.png\nf-0002.png\n");
  EXPECT_NE(file("f-0001.png"), file("f-0002.png"));
}

TEST_F(Cli, RefusesABadDrawingBeforeItNeedsVulkan) {
  expectRefusal(1, "render --shot r11 -o a.png", {"r11", "r1"});
  expectRefusal(1, "render --view nromal -o a.png", {"nromal", "normal"});
  expectRefusal(1, "render -o a.bmp", {"a.bmp", ".png"});
  expectRefusal(1, "render -o gone/a.png", {"gone/a.png", "no folder"});
  expectRefusal(1, "render -o a.mp4", {"a.mp4", "--flight"});
  expectRefusal(1, "render --flight --size 33x20 -o a.mp4", {"even", "34x20"});
  EXPECT_EQ(folder.entryCount(), 0);
  expectRefusal(1, "render --flight --frames 5000:5001 -o a.png", {"--frames", "1200"});
}

TEST_F(Cli, ASteadyFrameAllocatesNothing) {
  withDriver = true;
  writeFile(folder / "one.json", kOneTree);
  const std::string bench = "bench one.json --size 32x32 --flight --frames 3 --json";
  // The validation layer allocates on our thread, which shows that the count can rise.
  EXPECT_FALSE(mentions(resultOf(bench), {"\"allocations_per_frame\": 0.0,"}));
  validated = false;
  EXPECT_TRUE(mentions(resultOf(bench), {"\"allocations_per_frame\": 0.0,", "\"trees\": 1,", "gpu_ms", "resolve"}));
}

}  // namespace
}  // namespace sylva
