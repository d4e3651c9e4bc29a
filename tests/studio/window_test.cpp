#include <gmock/gmock.h>

#include <thread>

#include "assets/scene_loader.h"
#include "formats/picture.h"
#include "formats/png.h"
#include "studio/driven_window.h"
#include "studio/file_drop.h"
#include "studio/view/walker.h"
#include "tree/presets.h"
#include "world/shots.h"

namespace sylva::studio {
namespace {

using test::DrivenWindow;
using test::Process;
using testing::HasSubstr;

/// The camera faces one birch, 6 m away on level ground.
constexpr const char* kOneBirch = R"({
  // A lawn
  "terrain": {"size": 64, "relief": 0, "unevenness": 0, "erosion": 0}, "horizon": {"trees": 0, "distance": 0},
  "stands": [], "cover": [], "clearings": [],
  "species": [{"name": "bush", "tree": "Bush 1"}, {"name": "birch", "tree": "Birch Small"}],
  "trees": [{"species": "birch"}],
  "camera": {"position": [0, 1.65, 6], "target": [0, 1.65, 0]}
})";

/// The height of the highest row that has green in it, as a share of the picture's.
float greenTop(const Image<Rgba8>& picture) {
  const auto isGreen = [](const Rgba8& pixel) { return pixel.g > pixel.b + 15; };
  const auto row = (std::ranges::find_if(picture.pixels, isGreen) - picture.pixels.begin()) / picture.width;
  return 1 - static_cast<float>(row) / static_cast<float>(picture.height);
}

TEST_F(DrivenWindow, TunesSavesAndExportsATreeAndThenWalksIntoATrunk) {
  open("Bush 1");
  click("Beech Small");
  catchUp();
  ASSERT_EQ(work().name(), "Beech Small");
  const double length = presetOptions("Beech Small").branch.length[0];
  const float top = greenTop(window->picture().image);

  // The picture follows while the button is still down.
  pointAt("branch.length.0", {0.1F, 0.5F});
  send({"mousedown", "1"});
  pointAt("branch.length.0", {0.16F, 0.5F});
  EXPECT_LT(work().tree().branch.length[0], 0.6 * length);
  runUntil([&] { return pictured().sketch && greenTop(window->picture().image) < top - 0.1F; }, "a shorter tree");
  // Whatever it was drawn at while it moved, it comes to rest at the full size.
  runUntil([&] { return window->picture().image.width == pictured().size.x; }, "a picture at rest");
  send({"mouseup", "1"});
  send({"key", "ctrl+z"});
  EXPECT_EQ(work().tree().branch.length[0], length);

  drag("branch.angle.1", {0.5F, 0.5F}, {0.25F, 0.5F});
  click("seed box");
  typeLine("77");
  click("find");
  typeLine("length profile");
  drag("curve", {0.5F, 0.5F}, {0.5F, 0.1F});
  const TreeOptions tuned = work().tree();
  EXPECT_NEAR(tuned.branch.angle[1], 40, 6);
  EXPECT_EQ(tuned.seed, 77);
  EXPECT_NE(tuned.habit.lengthProfile, presetOptions("Beech Small").habit.lengthProfile);

  click("Save");
  typeLine(folder / "tuned");
  EXPECT_FALSE(work().isUnsaved());
  send({"key", "ctrl+e"});
  click("texture size");
  click("64");
  click("file name");
  typeLine(folder / "exported.glb");
  catchUp();
  ASSERT_EQ(Process({"env", "SYLVA_CACHE_DIR=off", SYLVA_PROGRAM, "tree", folder / "tuned.json", "--texture-size", "64",
                     "-o", folder / "grown.glb"})
                .wait(),
            0);
  EXPECT_TRUE(file("exported.glb") == file("grown.glb"));

  writeFile(folder / "lawn.json", kOneBirch);
  send({"key", "ctrl+o"});
  typeLine(folder / "lawn.json");
  catchUp();
  const float touch = pictured().site->world.trunks.at(0).radius + Walker::kRadius;
  send({"keydown", "w"});
  runUntil([&] { return pictured().camera.position.z < touch + 0.05F; }, "the trunk");
  run(40);
  send({"keyup", "w"});
  catchUp();
  EXPECT_NEAR(pictured().camera.position.z, touch, 0.02F);
  EXPECT_EQ(failure(), "");
}

TEST_F(DrivenWindow, EditsAForestAndKeepsItsShots) {
  writeFile(folder / "lawn.json", kOneBirch);
  open(folder / "lawn.json");
  catchUp();
  click("view");
  click("species.1.height box");
  typeLine("4,5");
  catchUp();
  EXPECT_NEAR(pictured().site->extents.at(1).high.y, 4.5F, 0.4F);

  click("Plant");
  drag("view", {0.1F, 0.65F}, {0.9F, 0.6F});
  catchUp();
  const size_t planted = pictured().site->world.treeCount;
  EXPECT_GT(planted, 1);
  click("Remove");
  click("view", {0.5F, 0.77F});
  catchUp();
  EXPECT_LT(pictured().site->world.treeCount, planted);
  click("Undo");
  EXPECT_EQ(work().scene().trees.size(), planted);
  catchUp();

  // The dial's right is the camera's, and it faces north. That needs no new site.
  const auto site = pictured().site;
  drag("sun", {0.5F, 0.5F}, {0.65F, 0.5F});
  catchUp();
  EXPECT_NEAR(pictured().environment.sunAzimuth, 90, 3);
  EXPECT_EQ(pictured().site, site);

  click("Add a key");
  send({"key", "5"});
  catchUp();
  click("view", {0.5F, 0.95F});
  drag("view", {0.5F, 0.5F}, {0.6F, 0.45F});
  send({"key", "1"});
  click("Add a key");
  click("Save this view");
  send({"key", "ctrl+s"});
  catchUp();
  Warnings warnings;
  const Scene saved = loadScene(folder / "lawn.json", {}, warnings);
  const Camera shot = cameraOf(findShot(saved, "shot 1"), site->world.ground);
  EXPECT_LT(glm::distance(shot.target, pictured().camera.target), 0.01F);
  EXPECT_GT(shot.target.x, 1);
  EXPECT_TRUE(shot.focus.isOn() && shot.focus == pictured().camera.focus);
  EXPECT_EQ(saved.flight.keys.size(), 2);
  EXPECT_THAT(file("lawn.json"), HasSubstr("// A lawn"));

  send({"key", "5"});
  click("still size");
  click("640 × 360");
  click("Take a still");
  typeLine(folder / "still");
  catchUp();
  const Image<Rgba8> still = decodePicture(file("still.png"), "still.png");
  EXPECT_EQ(ivec2(still.width, still.height), ivec2(640, 360));
  EXPECT_GT(greenTop(still), 0.5F);
  EXPECT_EQ(failure(), "");
}

TEST_F(DrivenWindow, ShowsABadFilesErrorAndKeepsTheWorkOnScreen) {
  writeFile(folder / "lawn.json", kOneBirch);
  open(folder / "lawn.json");
  catchUp();
  const std::string text = *work().text();
  const auto expectRefusal = [&](const std::string& part) {
    runUntil([&] { return failure().find(part) != std::string::npos && window->placeOf("failure"); }, part);
    catchUp();
    EXPECT_EQ(*work().text(), text);
    EXPECT_EQ(pictured().site->world.treeCount, 1);
    EXPECT_EQ(pictured().camera.position.z, 6);
  };
  writeFile(folder / "hills.json", R"({"terrain": {"heightmap": "gone.png"}})");
  test::dropFile(folder / "hills.json", [&] { run(1); });
  expectRefusal("gone.png");
  writeFile(folder / "cut short.glb", "glTF");
  test::dropFile(folder / "cut%20short.glb", [&] { run(1); });
  expectRefusal("cut short.glb");
  writeFile(folder / "lawn.json", "{\n  \"terrain\": }");
  expectRefusal("lawn.json:2:");
  writeFile(folder / "lawn.json", R"({"tree_list": "none.csv"})");
  expectRefusal("none.csv");
}

TEST_F(DrivenWindow, SurvivesResizingAndHidingAndAsksBeforeClosing) {
  writeFile(folder / "dense", "Xft.dpi: 192\n");
  ASSERT_EQ(Process({"xrdb", "-nocpp", "-merge", folder / "dense"}).wait(), 0);
  open("Bush 1");
  const auto toWindow = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"search", "--class", "Sylva"});
    send(std::move(words));
  };
  catchUp();
  const ivec4 button = window->placeOf("Export").value_or(ivec4(0));
  EXPECT_EQ(button.z - button.x, 2 * 112);
  for (const ivec2 size : {ivec2(2100, 1300), ivec2(40, 30), ivec2(1800, 1120)}) {
    toWindow({"windowsize", "%1", std::to_string(size.x), std::to_string(size.y)});
    catchUp();
    const ivec4 view = window->placeOf("view").value_or(ivec4(0));
    if (size.x > 1000) {
      EXPECT_EQ(pictured().size, ivec2(view.z - view.x, view.w - view.y));
      EXPECT_LT(view.z, size.x);
    }
  }
  toWindow({"windowunmap", "%1"});
  run(5);
  toWindow({"windowmap", "%1"});

  drag("view", {0.5F, 0.5F}, {0.7F, 0.5F});
  send({"key", "n"});
  send({"key", "ctrl+q"});
  click("Cancel");
  EXPECT_TRUE(isOpen);
  send({"key", "ctrl+q"});
  click("Don't save");
  EXPECT_FALSE(isOpen);
}

TEST_F(DrivenWindow, OffersBackTheWorkOfAProgramThatWasKilled) {
  Process program({SYLVA_PROGRAM, "view", "Bush 2", "--quality", "low"});
  xdotool({"search", "--sync", "--onlyvisible", "--name", "Bush 2", "mousemove", "600", "400"});
  xdotool({"key", "n"});
  const auto isKept = [&] {
    return isFolder(state / "sylva") && std::ranges::any_of(filesIn(state / "sylva"), [](const std::string& path) {
             return path.ends_with(".unsaved");
           });
  };
  for (int tenths = 0; !isKept() && tenths < 3000; ++tenths)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  program.stop(SIGKILL);
  open("Bush 1");
  click("Restore");
  EXPECT_EQ(work().name(), "Bush 2");
  EXPECT_EQ(work().tree().seed, presetOptions("Bush 2").seed + 1);
}

}  // namespace
}  // namespace sylva::studio
