#include "assets/files.h"
#include "assets/scene_loader.h"
#include "formats/png.h"
#include "support/errors.h"
#include "support/scratch_folder.h"
#include "support/shared_data.h"
#include "world/terrain.h"

namespace sylva {
namespace {

using test::failsWith, test::mentions;

class SceneFiles : public testing::Test {
 protected:
  Scene load(const std::string& keys, const std::vector<std::string>& settings = {}) {
    writeFile(folder / "land/wood.json", R"({"horizon": {"distance": 0}, "cover": [], )" + keys + "}");
    return loadScene(folder / "land/wood.json", settings, warnings);
  }

  /// Sample (x, y) is 1000 y + x, so that no two are alike.
  void writeRamp(int width, int rows) {
    std::string bytes;
    for (int i = 0; i < width * rows; ++i) {
      const int value = i / width * 1000 + i % width;
      bytes += {static_cast<char>(value % 256), static_cast<char>(value / 256)};
    }
    writeFile(folder / "land/ramp.r16", bytes);
  }

  static Ground groundOf(const Scene& scene) { return shapeGround(scene.terrain, Landform(scene)); }

  test::ScratchFolder folder;
  Warnings warnings;
};

TEST_F(SceneFiles, AHeightmapKeepsAllSixteenBitsAndItsNorth) {
  writeRamp(65, 65);
  const std::string keys = R"("terrain": {"heightmap": "ramp.r16", "size": 64, "height_range": [0, 655.35]})";
  const Ground ground = groundOf(load(keys));
  for (int i = 0; i < 65 * 65; ++i) {
    const ivec2 at(i % 65, i / 65);
    ASSERT_EQ(std::lround(100 * heightAt(ground, vec2(at - 32))), at.y * 1000 + at.x);
  }
  EXPECT_NEAR(heightAt(groundOf(load(keys, {"terrain.heightmap_flip=true"})), {-31, -32}), 640.01F, 2e-3F);
  EXPECT_EQ(warnings, Warnings{});
}

TEST_F(SceneFiles, TheStairsOfEightBitsBecomeASlope) {
  Image<Rgba8> stairs(65, 65);
  for (int i = 0; i < 65 * 65; ++i) stairs.pixels[i] = Rgba8(10 + i % 65 / 5);
  writeFile(folder / "land/stairs.png", encodePng(stairs, PngChannels::Grey));
  const Image<float> heights =
      load(R"("terrain": {"heightmap": "stairs.png", "size": 64, "height_range": [0, 255]})").terrain.surveyed;
  for (int x = 15; x < 50; ++x) EXPECT_NEAR(heights.at(x, 30), 10 + (x - 2) / 5.0F, 0.02F) << x;
  EXPECT_EQ(warnings, Warnings{});
}

TEST_F(SceneFiles, AnOblongHeightmapKeepsItsShapeAndAWrongLengthGetsBothCounts) {
  writeRamp(65, 17);
  const std::string keys =
      R"("terrain": {"heightmap": "ramp.r16", "size": 64, "height_range": [0, 655.35], "heightmap_width": 65, "heightmap_rows": 17})";
  EXPECT_NEAR(heightAt(groundOf(load(keys)), {30, 7}), 150.62F, 2e-3F);
  EXPECT_TRUE(failsWith([&] { load(keys, {"terrain.heightmap_rows=18"}); }, {"ramp.r16", "2340", "2210"}));
}

TEST_F(SceneFiles, AListGivesTheSameForestHoweverItIsSaved) {
  const auto forestOf = [&](const std::string& name, const std::string& text) {
    writeFile(folder / ("land/" + name), text);
    const Scene scene = load(R"("tree_list": ")" + name + "\"");
    EXPECT_TRUE(scene.stands.empty());
    std::string forest;
    for (const PlacedTree& tree : scene.trees) {
      const Species& species = *std::ranges::find(scene.species, tree.species, &Species::name);
      forest += fmt::format("{} {} {} {} {} {};", species.tree, tree.position.x, tree.position.y, tree.yaw, tree.scale,
                            tree.variant);
    }
    return forest;
  };
  const std::string plain = forestOf("a.csv", "x,z,species,scale\n1.5,-2,oak,1.25\n30,4,birch,\n");
  EXPECT_TRUE(mentions(plain, {"Oak Medium 1.5 -2 ", " 1.25 ", "Birch Medium 30 4 "}));
  EXPECT_EQ(forestOf("b.csv",
                     "\xef\xbb\xbfMy trees;;;\r\n;;;\r\nSpecies;Z;X;Scale\r\nOak;-2;1,5;1,25\r\n\r\nBIRCH;4;30;\r\n"),
            plain);
  EXPECT_EQ(
      forestOf("c.json",
               R"([{"x": 1.5, "z": -2, "species": "oak", "scale": 1.25}, {"x": 30, "z": 4, "species": "birch"}])"),
      plain);
  EXPECT_TRUE(failsWith([&] { forestOf("d.csv", "x,z,species\n\n0,0,oak\n1,1,sprcue\n"); },
                        {"d.csv: line 4", "sprcue", "\"Spruce\""}));
  forestOf("e.csv", "x,z,species\n200,0,oak\n");
  EXPECT_TRUE(mentions(warnings.at(0), {"1 of its 1 trees", "-128 to 128"}));
}

TEST_F(SceneFiles, FellingTakesTreesFromTheListAndNotThosePlacedInTheScene) {
  writeFile(folder / "land/a.csv", "x,z,species\n1,1,oak\n9,1,oak\n");
  const Scene scene = load(R"("tree_list": "a.csv", "felled": [{"radius": 3}], "trees": [{"position": [0, 1]}])");
  ASSERT_EQ(scene.trees.size(), 2);
  EXPECT_EQ(scene.trees[0].position, vec2(0, 1));
  EXPECT_EQ(scene.trees[1].position, vec2(9, 1));
}

TEST_F(SceneFiles, AMaskAndAScanAreFoundBesideTheScene) {
  Image<Rgba8> picture(4, 4, {0, 255, 0, 255});
  picture.at(3, 0).a = 0;
  writeFile(folder / "land/mask.png", encodePng(picture));
  writeFile(folder / "land/sand/sand_diff_1k.png", encodePng({8, 8, {188, 188, 0, 255}}));
  const Scene scene = load(
      R"("species": [], "stands": [{"mask": "mask.png"}], "terrain": {"size": 16, "layers": {"path": {"scan": "sand"}}})");
  const Image<float>& mask = scene.masks.at(scene.stands[0].habitat.mask);
  EXPECT_EQ(vec2(mask.at(0, 0), mask.at(3, 0)), vec2(1, 0));
  const World world = loadWorld(scene, 32, warnings);
  EXPECT_LT(distance(lookOfLayer(world, 5).meanAlbedo, vec3(0.5F, 0.5F, 0)), 0.01F);
}

TEST_F(SceneFiles, AUsersDracoRockStandsOnTheGroundWithLevels) {
  const std::string keys = R"("species": [], "terrain": {"size": 16, "relief": 0, "unevenness": 0},
      "props": [{"name": "rock", "model": "boulde", "sink": 0, "places": [{"position": [3, 4]}]}])";
  EXPECT_TRUE(failsWith([&] { loadWorld(load(keys), 32, warnings); }, {"props.0.model", "\"boulder\""}));
  SKIP_WITHOUT_SHARED("inputs/props");
  const World world =
      loadWorld(load(keys, {"props.0.model=" + test::sharedFile("inputs/props/rock1.glb").string()}), 32, warnings);
  const Model& rock = world.models[world.instances[0].model];
  EXPECT_EQ(world.instances[0].position, vec3(3, 0, 4));
  EXPECT_EQ(std::ranges::min(rock.levels[0].parts[0].mesh.positions, {}, [](const vec3& p) { return p.y; }).y, 0);
  EXPECT_LE(rock.levels.back().parts[0].mesh.triangleCount(), 300);
  EXPECT_EQ(world.textures.size(), 9);
}

}  // namespace
}  // namespace sylva
