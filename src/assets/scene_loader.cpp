#include "assets/scene_loader.h"

#include <array>
#include <filesystem>

#include "assets/files.h"
#include "assets/texture_cache.h"
#include "assets/tree_files.h"
#include "core/parallel.h"
#include "formats/json.h"
#include "formats/scene_json.h"
#include "world/build.h"

namespace sylva {
namespace embedded {
extern const std::string_view valleyScene;
}

namespace {

bool namesFile(const std::string& text) { return text.find_first_of("./") != std::string::npos; }

Scene readScene(std::string_view text, const std::string& source, std::span<const std::string> settings,
                Warnings& warnings) {
  const auto findTree = [&](const std::string& tree) {
    const std::string folder = namesFile(tree) ? std::filesystem::path(source).parent_path() : "";
    return loadTree(std::filesystem::path(folder) / tree, warnings).options;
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

World loadWorld(const Scene& scene, int textureSize, Warnings& warnings) {
  World world = buildWorld(scene, warnings);
  world.textures.resize(world.textureNames.size());
  parallelFor(world.textures.size(),
              [&](size_t i) { world.textures[i] = loadTexture(world.textureNames[i], textureSize); });
  return world;
}

}  // namespace sylva
