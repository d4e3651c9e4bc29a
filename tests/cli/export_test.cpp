// What `sylva tree` and `sylva export` write for other programs.

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "assets/scene_loader.h"
#include "assets/tree_files.h"
#include "cli/program.h"
#include "formats/tree_list.h"

namespace sylva {
namespace {

namespace fs = std::filesystem;
using test::mentions;

constexpr const char* kOddName = R"name(=SUM("a/b", 'c\d'))name";

class Export : public test::Cli {
 protected:
  Json gltf(const std::string& name) {
    const std::string bytes = file(name);
    uint32_t length = 0;
    std::memcpy(&length, &bytes[12], sizeof length);
    return Json::parse(bytes.substr(20, length));
  }

  /// Of the mesh of each node.
  std::vector<size_t> triangles(const std::string& name) {
    const Json root = gltf(name);
    std::vector<size_t> counts;
    for (const Json& node : root["nodes"]) {
      size_t& count = counts.emplace_back();
      for (const Json& primitive : root["meshes"][node["mesh"].get<size_t>()]["primitives"]) {
        count += root["accessors"][primitive["indices"].get<size_t>()]["count"].get<size_t>() / 3;
      }
    }
    return counts;
  }

  std::set<std::string> namesIn(const std::string& name) {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder / name)) names.insert(entry.path().filename());
    return names;
  }

  World worldOf(const std::string& name) {
    Warnings warnings;
    World world = loadWorld(loadScene(folder / name, {}, warnings), 32, warnings);
    EXPECT_EQ(warnings, Warnings{});
    return world;
  }

  /// Hills, a pond, a path, boulders and two species in a stand.
  void writeWood() {
    Json scene = Json::parse(R"({"terrain": {"size": 64, "relief": 8}, "horizon": {"trees": 0, "distance": 0},
      "render": {"quality": "low"}, "cover": [],
      "species": [{"name": "oak", "tree": "Oak Small", "seeds": [1, 2], "tint": [1, 0.8, 0.9]}, {"tree": "Bush 1"}],
      "stands": [{"density": 150, "mix": [{"species": "oak"}, {}]}], "props": [{"name": "boulders", "density": 60}],
      "water": {"ponds": [{"area": {"points": [[10, -8]], "radius": 6}}]}, "paths": [{"points": [[-30, 5], [30, 12]]}]})");
    scene["species"][1]["name"] = scene["stands"][0]["mix"][1]["species"] = kOddName;
    writeFile(folder / "wood.json", scene.dump());
  }
};

TEST_F(Export, ManyTreesShareTheirTexturesAndReadBackWhole) {
  resultOf("tree 'Oak Small' 'Ash Small' --seeds 3-4,9 --texture-size 32 -o 'set/{name}_{seed}.glb'");
  EXPECT_EQ(namesIn("set"),
            (std::set<std::string>{"Ash_Small_3.glb", "Ash_Small_4.glb", "Ash_Small_9.glb", "Oak_Small_3.glb",
                                   "Oak_Small_4.glb", "Oak_Small_9.glb", "textures"}));
  EXPECT_EQ(gltf("set/Oak_Small_3.glb")["images"], gltf("set/Oak_Small_9.glb")["images"]);

  resultOf("tree 'Oak Small' --seed 9 --texture-size 32 -o alone.glb");
  const TreeModel alone = readStoredTree(file("alone.glb"), folder / "alone.glb");
  const TreeModel ofSet = readStoredTree(file("set/Oak_Small_9.glb"), folder / "set/Oak_Small_9.glb");
  EXPECT_EQ(ofSet.model.levels[0].parts[0].mesh.positions, alone.model.levels[0].parts[0].mesh.positions);
  EXPECT_EQ(ofSet.textures.at(1).colour.pixels, alone.textures.at(1).colour.pixels);
}

TEST_F(Export, RefusesABatchWhoseFilesWouldCollide) {
  expectRefusal(2, "tree 'Oak Small' --seeds 1-3 -o a.glb", {"{seed}"});
  expectRefusal(2, "tree all -o a.glb", {"{name}"});
  expectRefusal(2, "tree 'Oak Small' --lod each -o a.glb", {"{lod}"});
  expectRefusal(2, "tree 'Oak Small' --seeds 5-1 -o '{seed}.glb'", {"smaller"});
  expectRefusal(1, "tree 'Oak Small' oak_small -o '{name}.glb'", {"both"});
  EXPECT_EQ(folder.entryCount(), 0);
}

TEST_F(Export, AFileForEachLevelHoldsWhatOneFileDoes) {
  resultOf("tree 'Bush 1' --texture-size 32 -o all.glb");
  resultOf("tree 'Bush 1' --texture-size 32 --lod each -o 'bush{lod}.glb'");
  const std::vector<size_t> all = triangles("all.glb");
  ASSERT_EQ(all.size(), 3U);
  for (size_t level = 0; level < all.size(); ++level)
    EXPECT_EQ(triangles(fmt::format("bush{}.glb", level)), std::vector{all[level]});
}

TEST_F(Export, FitsATreeToABudgetOrSaysWhatItNeeds) {
  for (const char* look : {"", "--production", "--production --doubled-cards", "--style lowpoly"}) {
    resultOf(fmt::format("tree 'Oak Medium' {} --texture-size 32 --max-triangles 3000 -o fit.glb", look));
    const size_t finest = triangles("fit.glb").at(0);
    EXPECT_LE(finest, 3000U) << look;
    EXPECT_GT(finest, 500U) << look;
    EXPECT_EQ(gltf("fit.glb")["nodes"][0]["name"], "Oak_Medium_LOD0");
  }
  expectRefusal(1, "tree 'Oak Medium' --texture-size 32 --max-triangles 3 -o none.glb", {"coarsest level has"});
}

TEST_F(Export, AnObjHasTheGlbsTrianglesAndAnOddNameStaysOneWord) {
  resultOf("tree 'Bush 1' -o bush.json");
  fs::rename(folder / "bush.json", folder / "=a \"b\"\nv 1 #c.json");
  resultOf("tree =a*.json --texture-size 32 -o '{name}.obj'");
  resultOf("tree =a*.json --texture-size 32 --lod 0 -o bush.glb");
  EXPECT_EQ(gltf("bush.glb")["asset"]["extras"]["sylva"]["name"], "=a \"b\"\nv 1 #c");

  std::istringstream lines(file("_a__b__v_1__c.obj") + file("_a__b__v_1__c.mtl"));
  std::map<std::string, std::vector<std::string>> statements;
  for (std::string word, rest; lines >> word && std::getline(lines, rest);) statements[word].push_back(rest.substr(1));
  EXPECT_EQ(statements["o"], std::vector<std::string>{"_a__b__v_1__c"});
  EXPECT_EQ(statements["usemtl"], statements["newmtl"]);
  EXPECT_EQ(statements["f"].size(), triangles("bush.glb")[0]);
  EXPECT_EQ(statements["v"].size(), statements["vt"].size());
  ASSERT_EQ(statements["map_Kd"].size(), 2U);
  for (const std::string& image : statements["map_Kd"]) EXPECT_TRUE(fs::exists(folder / image)) << image;
}

TEST_F(Export, ObjsWhoseNamesDifferOnlyByASpaceKeepTheirOwnMaterials) {
  resultOf("tree 'Bush 1' --texture-size 32 -o a_b.obj");
  const std::string materials = file("a_b.mtl");
  resultOf("tree 'Pine Small' --texture-size 32 -o 'a b.obj'");
  EXPECT_EQ(file("a_b.mtl"), materials);
}

TEST_F(Export, AForestReadsBackTheSameFromAnotherFolder) {
  writeWood();
  resultOf("export wood.json --texture-size 32 -o forest.glb");
  fs::rename(folder / "forest_files", folder / "moved");
  const World first = worldOf("wood.json");
  const World second = worldOf("moved/scene.json");
  EXPECT_EQ(second.ground.heights.pixels, first.ground.heights.pixels);
  ASSERT_GT(first.treeCount, 20U);
  ASSERT_EQ(second.treeCount, first.treeCount);
  EXPECT_EQ(second.instances.size(), first.instances.size());
  for (size_t i = 0; i < first.treeCount; ++i) {
    const Instance& was = first.instances[i];
    const Instance& is = second.instances[i];
    EXPECT_EQ(is.model, was.model);
    EXPECT_EQ(is.position, was.position);
    EXPECT_EQ(is.scale, was.scale);
    EXPECT_LT(glm::distance(rotate(is.rotation, vec3(3, 10, 1)), rotate(was.rotation, vec3(3, 10, 1))), 1e-4F);
    EXPECT_LT(glm::distance(is.tint, was.tint), 1e-5F);
  }
}

TEST_F(Export, AForestsTreesShareTheirMeshesAndKeepTheirNames) {
  writeWood();
  resultOf("export wood.json --texture-size 32 -o forest.glb");
  resultOf("export wood.json --texture-size 32 --instancing -o instanced.glb");
  EXPECT_EQ(namesIn("forest_files/trees"),
            (std::set<std::string>{"_SUM__a_b____c_d___0.glb", "oak_0.glb", "oak_1.glb", "textures"}));
  const std::string table = file("forest_files/placements.csv");
  EXPECT_TRUE(mentions(table, {R"csv(,"'=SUM(""a/b"", 'c\d')",)csv"}));

  const Json plain = gltf("forest.glb");
  const Json instanced = gltf("instanced.glb");
  const Json& models = plain["asset"]["extras"]["sylva"]["models"];
  ASSERT_EQ(models.size(), 3U);
  EXPECT_EQ(models[2]["species"], kOddName);
  ptrdiff_t trees = 0;
  for (const Json& model : models) {
    EXPECT_TRUE(fs::exists(folder / model["file"].get<std::string>()));
    const auto wearsIt = [&](const Json& node) { return node.value("mesh", Json()) == model["mesh"]; };
    const ptrdiff_t nodes = std::ranges::count_if(plain["nodes"], wearsIt);
    const Json& all = *std::ranges::find_if(instanced["nodes"], wearsIt);
    EXPECT_EQ(instanced["accessors"][all["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"].get<size_t>()]
                       ["count"],
              nodes);
    trees += nodes;
  }
  EXPECT_EQ(trees, std::ranges::count(table, '\n') - 1);
  expectRefusal(1, "tree forest.glb -o a.glb", {"exported forest"});
}

TEST_F(Export, NeverReplacesWhatTheSceneIsMadeFrom) {
  writeWood();
  resultOf("export wood.json --texture-size 32 --no-trees -o forest.glb");
  const std::string before = file("forest_files/scene.json");
  expectRefusal(1, "export forest_files/scene.json -o forest.glb", {"another name"});
  EXPECT_EQ(file("forest_files/scene.json"), before);
}

}  // namespace
}  // namespace sylva
