#include "assets/scene_loader.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "assets/files.h"
#include "assets/surroundings.h"
#include "support/errors.h"
#include "support/plain_stock.h"
#include "support/scratch_folder.h"
#include "world/build.h"
#include "world/collision.h"
#include "world/shots.h"
#include "world/terrain.h"

namespace sylva {
namespace {

using test::failsWith;
using test::mentions;

class SceneFile : public testing::Test {
 protected:
  Scene load(std::string_view text, const std::vector<std::string>& settings = {}) {
    writeFile(folder / "wood.json", text);
    return loadScene(folder / "wood.json", settings, warnings);
  }

  testing::AssertionResult refuses(std::string_view text, std::initializer_list<std::string_view> parts) {
    const auto named = failsWith([&] { load(text); }, {"wood.json"});
    return named ? failsWith([&] { load(text); }, parts) : named;
  }

  test::ScratchFolder folder;
  Warnings warnings;
};

TEST_F(SceneFile, MayLeaveOutAnyKeyAndHoldComments) {
  const Scene scene = load("// mine\n{\"terrain\": {\"size\": 100 /* metres */}}");
  EXPECT_EQ(scene.terrain.size, 100);
  EXPECT_EQ(scene.terrain.relief, 3);
  ASSERT_EQ(scene.species.size(), 1);
  EXPECT_EQ(scene.species[0].options.branch.length[0], 37.24);
  EXPECT_EQ(scene.species[0].options.barkUv, BarkUv::Continuous);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(SceneFile, LaysOptionsAndThenSettingsOverATreeFileBesideIt) {
  writeFile(folder / "trees/elm.json", R"({"seed": 5, "leaves": {"count": 6, "size": 7}})");
  const std::string text = R"({"species": [{"name": "a"},
      {"name": "elm", "tree": "trees/elm.json", "options": {"leaves": {"count": 16, "size": 17}}}]})";
  const TreeOptions elm = load(text, {"species.1.options.leaves.size=27"}).species[1].options;
  EXPECT_EQ(elm.seed, 5);
  EXPECT_EQ(elm.leaves.count, 16);
  EXPECT_EQ(elm.leaves.size, 27);

  const TreeOptions pine = load(text, {"species.1.tree=Pine Small"}).species[1].options;
  EXPECT_EQ(pine.type, "evergreen");
  EXPECT_EQ(pine.leaves.count, 16);
  EXPECT_EQ(load(text, {R"(species.1={"name": "b"})"}).species[1].options.leaves.count, 18) << "Oak Medium's own";
}

TEST_F(SceneFile, APathStartsFromWhereItWasWritten) {
  writeFile(folder / "trees/elm.json", R"({"sylva": {"leafImage": "leaf.png", "barkFolder": "a"}})");
  const std::string text = R"({"species": [{"tree": "trees/elm.json", "options": {"sylva": {"barkFolder": "b"}}}]})";
  const TextureOptions textures = load(text).species[0].options.textures;
  EXPECT_EQ(textures.leafImage, folder / "trees/leaf.png");
  EXPECT_EQ(textures.barkFolder, folder / "b");
  EXPECT_EQ(load(text, {"species.0.options.sylva.leafImage=c.png"}).species[0].options.textures.leafImage, "c.png");
}

TEST_F(SceneFile, SettingsReachIntoLists) {
  const Scene scene = load("{}", {"stands.0.density=50", "camera.position=1,2,3", "species.0.seeds.1=9", "cover=[]",
                                  R"(species.1={"name": "bush", "options": {"seed": 4}})"});
  EXPECT_EQ(scene.stands[0].density, 50);
  EXPECT_EQ(scene.camera.position, vec3(1, 2, 3));
  EXPECT_EQ(scene.species[0].seeds, (std::vector<double>{1, 9, 3}));
  EXPECT_EQ(scene.species.at(1).options.seed, 4);
  EXPECT_TRUE(scene.cover.empty());
  EXPECT_TRUE(failsWith([&] { load("{}", {"terrain.sise=3"}); }, {"terrain.sise", "size"}));
  EXPECT_TRUE(failsWith([&] { load("{}", {"species.4.options.seed=3"}); }, {"species.4", "1 species"}));
}

TEST_F(SceneFile, WarnsOnceOfUnknownKeys) {
  load(R"({"version": 1, "terain": {}, "stands": [{"densty": 3}]})");
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(mentions(warnings[0], {"wood.json", "terain", "densty"}));
}

TEST_F(SceneFile, ErrorsNameTheFileTheKeyAndTheCure) {
  EXPECT_TRUE(refuses(R"({"version": 2})", {"version", "newer"}));
  EXPECT_TRUE(refuses(R"({"version": "one"})", {"version", "number 1"}));
  EXPECT_TRUE(refuses("[]", {"object"}));
  EXPECT_TRUE(refuses(R"({"branch": {}, "leaves": {}})", {"sylva tree"}));
  EXPECT_TRUE(refuses(R"({"stands": [{"density": -1}]})", {"stands.0.density", "5000"}));
  EXPECT_TRUE(refuses(R"({"stands": [{"mix": [{"species": "oka"}]}]})", {"stands.0.mix.0.species", "oak"}));
  EXPECT_TRUE(refuses(R"({"stands": [{"scale": [2, 1]}]})", {"stands.0.scale", "smaller"}));
  EXPECT_TRUE(refuses(R"({"species": [{}, {}]})", {"species.1.name", "its own"}));
  EXPECT_TRUE(refuses(R"({"species": [{"tree": "Oak Medum"}]})", {"species.0.tree", "Oak Medium"}));
  EXPECT_TRUE(refuses(R"({"species": [{"tree": "gone.json"}]})", {"species.0.tree", "gone.json"}));
  EXPECT_TRUE(refuses(R"({"species": [{"options": {"seed": []}}]})", {"species.0.options", "seed"}));
  EXPECT_TRUE(refuses(R"({"trees": [{"variant": 3}]})", {"trees.0.variant", "at most 2"}));
  EXPECT_TRUE(refuses(R"({"paths": [{"points": [[1, 2]]}]})", {"paths.0.points", "two"}));
  EXPECT_TRUE(refuses(R"({"camera": {"position": [0, 8, 0]}})", {"camera.target", "move"}));
  EXPECT_TRUE(refuses(R"({"flight": {"keys": [{"time": 2}, {"time": 2}]}})", {"flight.keys.1.time", "later"}));
  EXPECT_TRUE(failsWith([&] { loadScene("vally", {}, warnings); }, {"vally", "\"valley\""}));
}

/// The distance from `eye` to the nearest edge of a plant's triangles, or `reach` if that is less.
float clearance(const World& world, std::span<const float> radii, vec3 eye, float reach) {
  constexpr float kLongestEdge = 3;
  float nearest = reach;
  for (const Instance& instance : world.instances) {
    const vec3 offset = eye - instance.position;
    if (glm::length(offset) > radii[instance.model] * instance.scale + reach) continue;
    const vec3 local = rotate(instance.rotation * vec4(-1, -1, -1, 1), offset) / instance.scale;
    for (const ModelPart& part : world.models[instance.model].levels[0].parts) {
      const Mesh& mesh = part.mesh;
      const auto near = [&](const vec3& p) { return glm::dot(p - local, p - local) < kLongestEdge * kLongestEdge; };
      if (std::ranges::none_of(mesh.positions, near)) continue;
      for (size_t i = 0; i < mesh.indices.size(); ++i) {
        const vec3& from = mesh.positions[mesh.indices[i]];
        if (!near(from)) continue;
        const vec3 edge = mesh.positions[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]] - from;
        const float along = std::clamp(glm::dot(local - from, edge) / (glm::dot(edge, edge) + 1e-12F), 0.0F, 1.0F);
        nearest = std::min(nearest, glm::distance(local, from + along * edge) * instance.scale);
      }
    }
  }
  return nearest;
}

TEST(Valley, KeepsItsBudgetsAndItsCamerasAreInTheClear) {
  Warnings warnings;
  const Scene scene = loadScene("valley", {}, warnings);
  const World world =
      buildWorld(scene, test::plainStock(scene, warnings), loadSurroundings(scene, 32, warnings, {}).props);
  const Collider collider(world);
  EXPECT_EQ(warnings, Warnings{});
  EXPECT_NEAR(world.treeCount, 2000, 150);
  EXPECT_NEAR(world.distantTreeCount, 50000, 10000);
  EXPECT_GE(std::ranges::count(world.models, ModelKind::Tree, &Model::kind), 30);
  for (const char* kind : {"oak", "ash", "beech", "birch", "aspen", "pine", "spruce", "fir"}) {
    const auto isOfKind = [&](const Instance& tree) { return mentions(world.models[tree.model].name, {kind}); };
    EXPECT_GT(std::ranges::count_if(std::span(world.instances).first(world.treeCount), isOfKind), 10) << kind;
  }

  std::vector<float> radii;
  for (const Model& model : world.models) {
    EXPECT_LE(model.levels.size(), kMaxLevels);
    EXPECT_TRUE(std::ranges::is_sorted(model.levels, {}, &ModelLevel::error)) << model.name;
    size_t triangles = 0;
    float radius = 0;
    for (const ModelPart& part : model.levels[0].parts) {
      triangles += part.mesh.triangleCount();
      for (const vec3& p : part.mesh.positions) radius = std::max(radius, glm::length(p));
    }
    EXPECT_LE(triangles, 60000) << model.name;
    radii.push_back(model.kind != ModelKind::Tree ? -kFarAway : radius);
  }

  for (const char* name : {"r1", "r1b", "r2", "r3", "r4", "r5", "r6", "r7", "pond", "path"}) {
    const vec3 eye = cameraOf(findShot(scene, name), world.ground).position;
    EXPECT_GT(clearance(world, radii, eye, 1), 0.5F) << name;
    EXPECT_FALSE(collider.overlap({eye, eye, 0.3F})) << name;
  }
  ASSERT_EQ(flightDuration(scene), 40);
  for (int tenth = 0; tenth <= 400; ++tenth) {
    const vec3 eye = flightCamera(scene, world.ground, tenth / 10.0F).position;
    EXPECT_GT(eye.y - heightAt(world.ground, {eye.x, eye.z}), 1.2F) << "at " << tenth / 10.0 << " s";
    EXPECT_GT(clearance(world, radii, eye, 1), 0.7F) << "at " << tenth / 10.0 << " s";
    EXPECT_FALSE(collider.overlap({eye, eye, 0.3F})) << "at " << tenth / 10.0 << " s";
  }
}

TEST(Valley, HasACheapDraft) {
  const std::vector<std::string> draft{
      "scatter.tree_density=0.1", "scatter.cover_density=0.02", "horizon.trees=200", "scatter.max_variants=1",
      "scatter.skip_levels=4",    "terrain.spacing=2",          "props=[]"};
  Warnings warnings;
  const World world = loadWorld(loadScene("valley", draft, warnings), 64, warnings);
  size_t triangles = 0;
  for (const Instance& instance : world.instances) {
    for (const ModelPart& part : world.models[instance.model].levels[0].parts) triangles += part.mesh.triangleCount();
  }
  EXPECT_GT(world.treeCount, 150);
  EXPECT_LT(triangles, 700'000);
  for (const Material& material : world.materials) EXPECT_LT(material.texture, std::ssize(world.textures));
  for (const PackedTexture& texture : world.textures) EXPECT_EQ(texture.size, 64);
}

TEST_F(SceneFile, ItsSeasonIsEverySpeciesUnlessOneHasItsOwn) {
  const std::string text = R"({"species": [{"name": "a"}, {"name": "b", "options": {"sylva": {"season": "spring"}}}]})";
  const Scene scene = load(text, {"season=winter"});
  EXPECT_EQ(scene.species[0].options.season, Season::Winter);
  EXPECT_EQ(scene.species[1].options.season, Season::Spring);
  EXPECT_TRUE(refuses(R"({"season": "fall"})", {"season", "autumn"}));
}

TEST(BuiltInScenes, EachLoadsWithNoWarningAndHasShots) {
  ASSERT_EQ(builtInScenes().size(), 4);
  for (const BuiltInScene& scene : builtInScenes()) {
    Warnings warnings;
    EXPECT_GE(loadScene(std::string(scene.name), {}, warnings).shots.size(), 2) << scene.name;
    EXPECT_EQ(warnings, Warnings()) << scene.name;
  }
}

}  // namespace
}  // namespace sylva
