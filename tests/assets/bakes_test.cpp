// The cache, and the trees and images that pass through it.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/own_images.h"
#include "assets/scene_loader.h"
#include "assets/textures.h"
#include "assets/tree_export.h"
#include "assets/tree_files.h"
#include "core/parallel.h"
#include "foliage/pack.h"
#include "foliage/painter.h"
#include "formats/png.h"
#include "formats/radiance_picture.h"
#include "support/errors.h"
#include "support/scratch_folder.h"
#include "support/shared_data.h"
#include "tree/presets.h"
#include "world/build.h"
#include "world/portrait.h"

namespace sylva {
namespace {

namespace fs = std::filesystem;
using test::failsWith;
using test::mentions;

constexpr int kSize = 32;
constexpr size_t kAnyLength = 1 << 26;

/// Points every variable that names a cache into a new folder, and restores them afterwards.
class Cache : public testing::Test {
 protected:
  Cache() {
    for (const char* name : {"SYLVA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"}) {
      const char* value = std::getenv(name);
      saved_.emplace_back(name, value == nullptr ? "" : value);
      setenv(name, (root / name).c_str(), 1);
    }
  }

  ~Cache() override {
    for (const auto& [name, value] : saved_) value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
  }

  [[nodiscard]] std::vector<std::string> entries(const std::string& folder = "SYLVA_CACHE_DIR") const {
    return isFolder(root / folder) ? filesIn(root / folder) : std::vector<std::string>();
  }

  /// Whether asking for the squares below `count` had to work them out.
  static bool isMiss(int count) {
    bool made = false;
    const std::vector<int> squares = cached(keyOf(count), [&] {
      made = true;
      std::vector<int> values(count);
      for (int i = 0; i < count; ++i) values[i] = i * i;
      return values;
    });
    EXPECT_EQ(squares.at(count - 1), (count - 1) * (count - 1));
    return made;
  }

  test::ScratchFolder root;

 private:
  std::vector<std::pair<const char*, std::string>> saved_;
};

TEST_F(Cache, MendsADamagedEntry) {
  EXPECT_TRUE(isMiss(500));
  EXPECT_FALSE(isMiss(500));
  const std::string entry = entries().at(0);
  const std::string whole = readFile(entry, kAnyLength);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged :
       {std::string(), whole.substr(0, whole.size() - 1), whole + "x", whole + whole, flipped, std::string(999, 'x')}) {
    writeFile(entry, damaged);
    EXPECT_TRUE(isMiss(500));
    EXPECT_TRUE(readFile(entry, kAnyLength) == whole);
  }
}

TEST_F(Cache, WorksWhenItCannotBeWrittenOrIsOff) {
  writeFile(root / "SYLVA_CACHE_DIR", "a file where the folder should be");
  EXPECT_TRUE(isMiss(5) && isMiss(5));
  setenv("SYLVA_CACHE_DIR", "off", 1);
  EXPECT_TRUE(isMiss(5) && isMiss(5));
  EXPECT_EQ(root.entryCount(), 1);
  EXPECT_FALSE(fs::exists("off"));
}

TEST_F(Cache, FallsBackToTheUsersCacheFolder) {
  unsetenv("SYLVA_CACHE_DIR");
  isMiss(5);
  EXPECT_EQ(entries("XDG_CACHE_HOME/sylva").size(), 1);
  unsetenv("XDG_CACHE_HOME");
  isMiss(5);
  EXPECT_EQ(entries("HOME/.cache/sylva").size(), 1);
}

TEST_F(Cache, ServesManyThreadsAtOnce) {
  parallelFor(8, [](size_t) { isMiss(500); });
  EXPECT_EQ(entries().size(), 1);
}

TEST_F(Cache, DropsWhatHasBeenUnusedLongestAndNothingOfTheUsers) {
  const std::string mine = root / "SYLVA_CACHE_DIR/cake.bake";
  const auto age = [](const std::string& path, int days) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::days(days));
  };
  writeFile(mine, "mine");
  age(mine, 999);
  for (const int days : {2, 3, kMaxCacheDays + 1, kMaxCacheDays + 2}) {
    isMiss(days);
    age(cacheFolder() + "/" + keyOf(days) + ".bake", days);
  }
  isMiss(3);
  pruneCache();
  EXPECT_EQ(entries().size(), 3);
  pruneCache(fs::file_size(cacheFolder() + "/" + keyOf(3) + ".bake"));
  EXPECT_FALSE(isMiss(3)) << "reading an entry renews it";
  EXPECT_TRUE(isMiss(2));
  EXPECT_TRUE(fs::exists(mine));
}

TEST_F(Cache, KeepsTexturesApartByAllOfTheirNameAndSize) {
  const TextureName oak{TextureKind::Sprig, "oak"};
  const PackedTexture expected = packTexture(paintTexture(oak, kSize), oak.kind);
  EXPECT_TRUE(loadPacked(oak, kSize) == expected && loadPacked(oak, kSize) == expected);
  loadPacked(oak, 2 * kSize);
  loadPainted(oak, kSize);
  loadPainted({TextureKind::Bark, "oak"}, kSize);
  loadPainted({TextureKind::Sprig, "oak", kMinCardSize}, kSize);
  loadPainted({TextureKind::Sprig, "oak", kMinCardSize, 1}, kSize);
  EXPECT_EQ(entries().size(), 6);
}

class Nursery : public Cache {
 protected:
  /// The trees of a scene with these species. `baked` counts those that the cache lacked.
  RaisedTrees raise(const std::string& species) {
    writeFile(root / "wood/scene.json", fmt::format(R"({{"species": [{}]}})", species));
    scene = loadScene(root / "wood/scene.json", {}, warnings);
    baked = 0;
    return raiseTrees(scene, kSize, warnings, [this](std::string_view /*line*/) { ++baked; });
  }

  /// All that is drawn of them.
  static std::string digest(const RaisedTrees& trees) {
    std::string keys = keyOf(trees.textures);
    for (const std::vector<TreeModel>& variants : trees.stock) {
      for (const TreeModel& tree : variants) {
        keys += keyOf(tree.model);
        for (const Material& m : tree.materials) keys += keyOf(m.texture, m.tint, m.alphaCutoff, m.depthRange);
      }
    }
    return keys;
  }

  void writeLeaf(const std::string& name, Rgba8 colour) {
    Image<Rgba8> leaf(8, 8);
    std::fill(leaf.pixels.begin() + 32, leaf.pixels.end(), colour);
    writeFile(root / name, encodePng(leaf));
  }

  Scene scene;
  Warnings warnings;
  int baked = 0;
};

bool carriesPivots(const TreeModel& tree) {
  return std::ranges::all_of(tree.model.levels, [&](const ModelLevel& level) {
    return std::ranges::all_of(level.parts, [&](const ModelPart& part) {
      return tree.materials[part.material].surface == Surface::Impostor ||
             part.mesh.twigPivots.size() == part.mesh.positions.size();
    });
  });
}

const Material& lastMaterial(const TreeModel& tree) {
  return tree.materials[tree.model.levels.back().parts[0].material];
}

TEST_F(Nursery, ColdWarmAndDamagedGiveTheSameTreesWhichShareTheirTextures) {
  const std::string species = R"({"name": "a", "tree": "Ash Small", "seeds": [1, 2]},
      {"name": "bare", "tree": "Ash Small", "options": {"sylva": {"production": false}}},
      {"name": "toy", "tree": "Ash Small", "options": {"sylva": {"style": "lowpoly"}}})";
  const RaisedTrees cold = raise(species);
  EXPECT_EQ(baked, 3);
  const TreeModel& first = cold.stock[0].at(0);
  const TreeModel& second = cold.stock[0].at(1);
  const TreeModel& bare = cold.stock[1].at(0);
  ASSERT_EQ(lastMaterial(first).surface, Surface::Impostor) << "scenes default to production";
  EXPECT_NE(lastMaterial(first).texture, lastMaterial(second).texture);
  EXPECT_NE(lastMaterial(bare).surface, Surface::Impostor);
  EXPECT_EQ(first.materials[0].texture, bare.materials[0].texture);
  EXPECT_EQ(cold.textures.size(), 7) << "a bark, two sprigs, a cluster atlas, two impostors and the bare sprig";
  EXPECT_FALSE(cold.stock[2].at(0).model.levels[0].parts[0].mesh.colours.empty());
  for (const std::vector<TreeModel>& variants : cold.stock) EXPECT_TRUE(carriesPivots(variants[0]));

  EXPECT_EQ(digest(raise(species)), digest(cold));
  EXPECT_EQ(baked, 0);
  // Packed textures are the smallest entries here, so the species' own entries now point at what is damaged.
  const std::vector<std::string> files = entries();
  for (size_t i = 3; i < files.size(); ++i) writeFile(files[i], "damaged");
  EXPECT_EQ(digest(raise(species)), digest(cold));
  EXPECT_EQ(baked, 2);
  EXPECT_EQ(warnings, Warnings{});
}

TEST_F(Nursery, BakesAgainWhenAnOptionOrAnImagesBytesChange) {
  const auto species = [](std::string_view image, int count) {
    return fmt::format(R"({{"tree": "Ash Small", "options": {{"leaves": {{"count": {}}},
        "sylva": {{"production": false, "leafImage": "{}"}}}}}})",
                       count, image);
  };
  writeLeaf("wood/leaf.png", {255, 0, 0, 255});
  EXPECT_FLOAT_EQ(raise(species("leaf.png", 2)).textures.at(1).meanAlbedo.r, 1);
  writeLeaf("wood/leaf.png", {0, 0, 255, 255});
  EXPECT_FLOAT_EQ(raise(species("leaf.png", 2)).textures.at(1).meanAlbedo.b, 1);
  raise(species("leaf.png", 3));
  EXPECT_EQ(baked, 1);
  fs::rename(root / "wood/leaf.png", root / "moved.png");
  raise(species("../moved.png", 3));
  EXPECT_EQ(baked, 0);
  EXPECT_TRUE(failsWith([&] { raise(species("leaf.png", 3)); },
                        {"species.0.options", "leafImage", "wood/leaf.png", "No such file"}));
  EXPECT_TRUE(
      failsWith([&] { raise(R"({"options": {"sylva": {"bark": "brich"}}})"); }, {"species.0", "sylva.bark", "birch"}));
}

TEST_F(Nursery, PlacesAStoredTreeAsItIsAtTheScenesTextureSize) {
  NamedTree ash = loadTree("Ash Small", warnings);
  ash.options.production = true;
  TreeExport exported = prepareExport(ash, {.textureSize = 2 * kSize}, "ash", warnings);
  // No generator would grow this.
  exported.finished.model.levels[0].parts[0].mesh.positions[0] = {1, 50, 3};
  writeFile(root / "wood/ash.glb", writeTreeGltf(exported, GltfContainer::Binary, "ash.glb"));

  RaisedTrees trees = raise(R"({"tree": "ash.glb", "height": 25})");
  EXPECT_EQ(warnings, Warnings{});
  EXPECT_EQ(trees.stock[0].at(0).model.levels.size(), exported.finished.model.levels.size());
  EXPECT_EQ(lastMaterial(trees.stock[0][0]).surface, Surface::Impostor);
  EXPECT_EQ(trees.textures.size(), exported.finished.textures.size());
  for (const PackedTexture& texture : trees.textures) EXPECT_EQ(texture.size, kSize);
  scene.terrain = {.size = 16, .spacing = 2};
  scene.horizon = {.distance = 0, .trees = 0};
  EXPECT_EQ(buildWorld(scene, trees.stock).models[0].levels[0].parts[0].mesh.positions[0], vec3(0.5F, 25, 1.5F));

  EXPECT_EQ(digest(raise(R"({"tree": "ash.glb", "seeds": [1, 2]})")), digest(trees));
  EXPECT_TRUE(mentions(warnings.at(0), {"species.0", "ash.glb", "seeds"}));
}

TEST_F(Nursery, APortraitKeepsTheTreesOwnLook) {
  TreeOptions options = presetOptions("Trellis");
  options.bark.type = "Bark003";
  options.bark.tint = 0xff0000;
  options.bark.flatShading = true;
  options.leaves.type = "aspen";
  options.leaves.tint = 0x00ff00;
  options.leaves.alphaTest = 0.25;
  options.trellis.color = 0x0000ff;
  const World world = loadWorld(portraitScene(options), kSize, warnings);
  const std::vector<ModelPart>& parts = world.models[0].levels[0].parts;
  ASSERT_EQ(parts.size(), 3);
  const Material& bark = world.materials[parts[0].material];
  const Material& leaves = world.materials[parts[1].material];
  const Material& bars = world.materials[parts[2].material];
  const auto wears = [&](int texture, const TextureName& name) {
    return world.textures.at(texture).colour[0] == loadPacked(name, kSize).colour[0];
  };
  EXPECT_TRUE(wears(bark.texture, {TextureKind::Bark, "pine"}));
  EXPECT_TRUE(wears(leaves.texture, {TextureKind::Sprig, "aspen_autumn"}));
  EXPECT_TRUE(wears(world.ground.layers[7].texture, {TextureKind::Ground, "rock"}));
  EXPECT_TRUE(bark.flatShading && bars.texture == kNoTexture && leaves.alphaCutoff == 0.25F);
  EXPECT_LT(glm::distance(vec3(bark.tint.r, leaves.tint.g, bars.tint.b), vec3(1)), 1e-5F);
  EXPECT_EQ(vec3(bark.tint.g, leaves.tint.b, bars.tint.r), vec3(0));
  // The preset's textureScale.y is 8.
  EXPECT_EQ(std::ranges::max(parts[0].mesh.uvs, {}, [](vec2 uv) { return uv.y; }).y, 0.125F);

  options.bark.textured = false;
  options.leaves.type = "maple";
  const RaisedTrees plain = raiseTrees(portraitScene(options, 1, "mine.json"), kSize, warnings);
  EXPECT_EQ(plain.stock[0][0].materials[0].texture, kNoTexture);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(mentions(warnings[0], {"mine.json: leaves.type", "maple"}));
}

TEST(OwnImages, MapsMayBeExrFiles) {
  const test::ScratchFolder scan;
  writeFile(scan / "a_diff_1k.exr", encodeExr(Image<vec3>(4, 4, vec3(0.5F))));
  writeFile(scan / "a_rough_1k.exr", encodeExr(Image<float>(4, 4, 0.2F)));
  Warnings warnings;
  const TextureSet bark = OwnImages({.barkFolder = scan.path()}, "t", warnings).scan(4);
  EXPECT_EQ(bark.colour.at(1, 1).r, 188);
  EXPECT_EQ(bark.orm.at(1, 1).g, 51);
  EXPECT_EQ(warnings, Warnings{});
}

TEST(OwnImages, RealScansAreReadAndACutJpegIsRefused) {
  SKIP_WITHOUT_SHARED("inputs/scans");
  const std::string scans = test::sharedFile("inputs/scans");
  Warnings warnings;
  for (const char* folder : {"/Bark001", "/forrest_ground_01/"}) {
    const OwnImages images({.barkFolder = scans + folder, .leafImage = scans + "/leaves/oak_color.png"}, "t", warnings);
    const OwnTextures own = images.textures(64);
    const TextureSet bark = own.bark.value_or(TextureSet());
    for (const Image<Rgba8>* map : {&bark.colour, &bark.normal, &bark.orm}) {
      EXPECT_LT(std::ranges::count(map->pixels, map->pixels.at(0)), 2000) << folder << ": a map is blank";
    }
    // Ez Tree's oak covers 26 % of its card.
    EXPECT_NEAR(packTexture(own.sprig.value_or(bark), TextureKind::Sprig).coverage, 0.26, 0.01);
  }
  EXPECT_EQ(warnings, Warnings{});

  const test::ScratchFolder cut;
  writeFile(cut / "a_Color.jpg", readFile(scans + "/Bark001/Bark001_1K-JPG_Color.jpg", kAnyLength).substr(0, 400'000));
  EXPECT_TRUE(failsWith([&] { std::ignore = OwnImages({.barkFolder = cut.path()}, "t", warnings).textures(kSize); },
                        {"a_Color.jpg", "damaged"}));
}

}  // namespace
}  // namespace sylva
