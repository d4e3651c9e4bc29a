#include "assets/scene_loader.h"

#include <array>
#include <filesystem>

#include "assets/files.h"
#include "assets/textures.h"
#include "assets/tree_files.h"
#include "core/parallel.h"
#include "formats/json.h"
#include "formats/paths.h"
#include "formats/scene_json.h"
#include "world/build.h"

namespace sylva {
namespace embedded {
extern const std::string_view valleyScene;
}

namespace {

Scene readScene(std::string_view text, const std::string& source, std::span<const std::string> settings,
                Warnings& warnings) {
  const auto findTree = [&](const std::string& tree) {
    return FoundTree{loadTree(tree, warnings).options, gltfContainerOf(tree).has_value()};
  };
  return readSceneJson(text, source, settings, findTree, warnings);
}

}  // namespace

std::span<const BuiltInScene> builtInScenes() {
  static const std::array scenes{BuiltInScene{"valley", embedded::valleyScene}};
  return scenes;
}

Scene loadScene(const std::string& nameOrPath, std::span<const std::string> settings, Warnings& warnings) {
  std::vector<std::string_view> names;
  for (const BuiltInScene& scene : builtInScenes()) {
    if (scene.name == nameOrPath) return readScene(scene.text, nameOrPath, settings, warnings);
    names.push_back(scene.name);
  }
  std::error_code unreadable;
  if (!namesFile(nameOrPath) && !std::filesystem::exists(nameOrPath, unreadable)) {
    throw Error("\"{}\" is neither a file nor a built-in scene; {}", nameOrPath, suggestName(nameOrPath, names));
  }
  return readScene(readFile(nameOrPath, kMaxJsonBytes), nameOrPath, settings, warnings);
}

World loadWorld(const Scene& scene, int textureSize, Warnings& warnings, const Progress& progress) {
  RaisedTrees trees = raiseTrees(scene, textureSize, warnings, progress);
  World world = buildWorld(scene, std::move(trees.stock));
  world.textures = std::move(trees.textures);
  const size_t first = world.textures.size();
  world.textures.resize(first + kGroundLayerNames.size());
  parallelFor(kGroundLayerNames.size(), [&](size_t i) {
    world.textures[first + i] = loadPacked({TextureKind::Ground, kGroundLayerNames[i]}, textureSize);
    world.ground.layers[i].texture = static_cast<int>(first + i);
  });
  return world;
}

}  // namespace sylva
