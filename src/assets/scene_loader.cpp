#include "assets/scene_loader.h"

#include <array>
#include <filesystem>
#include <ranges>

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/scene_files.h"
#include "assets/surroundings.h"
#include "assets/tree_files.h"
#include "core/parallel.h"
#include "foliage/bake/sprig_model.h"
#include "formats/cube.h"
#include "formats/paths.h"
#include "formats/picture.h"
#include "formats/radiance_picture.h"
#include "formats/scene_json.h"
#include "json/json.h"
#include "world/build.h"
#include "world/ground_cover.h"
#include "world/panorama.h"

namespace sylva {
namespace embedded {
extern const std::string_view valleyScene;
extern const std::string_view wildernessScene;
extern const std::string_view autumnScene;
extern const std::string_view lowpolyScene;
}  // namespace embedded

namespace {

Image<vec3> loadPanorama(const Environment& environment, Warnings& warnings) {
  // Brighter light would overflow the frame's half floats.
  constexpr float kBrightestMean = 200;
  if (environment.sky.empty()) return {};
  Image<vec3> picture = decodeRadiance(readFile(environment.sky, kMaxImageBytes), environment.sky);
  cleanPanorama(picture, environment.sky, warnings);
  const float mean = shading::luminance(meanRadiance(picture));
  if (mean * environment.skyEnergy > kBrightestMean) {
    throw Error(
        "{}: its mean radiance is {:.3g}, and daylight's here is about 0.5; set environment.sky_energy to {:.1g}",
        environment.sky, mean, 0.5F / mean);
  }
  return picture;
}

/// The world's materials index `names`, unless there are none.
void addSprigs(World& world, const std::vector<TextureName>& names) {
  std::vector<TreeModel> sprigs(names.size());
  parallelFor(names.size(), [&](size_t i) {
    sprigs[i] = cached(keyOf(std::string("sprig ") + kBakersHash, names[i]), [&] { return bakeSprigModel(names[i]); });
  });
  for (Material& material : world.materials) {
    const bool real = !names.empty() && material.sprig != kNoSprig;
    material.sprig = real ? material.sprig + static_cast<int>(world.models.size()) : kNoSprig;
  }
  for (TreeModel& sprig : sprigs) addModel(world, std::move(sprig.model), sprig.materials);
}

}  // namespace

std::span<const BuiltInScene> builtInScenes() {
  static const std::array scenes{
      BuiltInScene{"valley", embedded::valleyScene}, BuiltInScene{"wilderness", embedded::wildernessScene},
      BuiltInScene{"autumn", embedded::autumnScene}, BuiltInScene{"lowpoly", embedded::lowpolyScene}};
  return scenes;
}

FoundTree findTree(const std::string& presetOrPath, Warnings& warnings) {
  return {loadTree(presetOrPath, warnings).options, gltfContainerOf(presetOrPath).has_value()};
}

Scene readScene(std::string_view text, const std::string& source, std::span<const std::string> settings,
                Warnings& warnings) {
  const auto find = [&warnings](const std::string& tree) { return findTree(tree, warnings); };
  Scene scene = readSceneJson(text, source, settings, find, warnings);
  readSceneFiles(scene, warnings);
  return scene;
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

World loadWorld(const Scene& scene, int textureSize, Warnings& warnings, const Progress& progress, Leaves leaves) {
  Image<vec3> panorama = loadPanorama(scene.environment, warnings);
  const Response& response = scene.environment.response;
  ColourTable grade;
  if (const std::string& path = response.colourTable; response.adjusted && !path.empty()) {
    grade = readCube(readFile(path, kMaxCubeBytes), path);
  }
  Image<Rgba8> lensDirt;
  if (const std::string& path = response.glow.map; response.glow.enabled && !path.empty()) {
    lensDirt = decodePicture(readFile(path, kMaxImageBytes), path);
  }
  Surroundings around;
  RaisedTrees trees;
  World world = buildWorld(scene, [&] {
    around = loadSurroundings(scene, textureSize, warnings, progress);
    trees = raiseTrees(scene, textureSize, warnings, progress);
    for (TreeModel& tree : trees.stock | std::views::join) {
      for (Material& material : tree.materials) {
        if (material.texture != kNoTexture) material.texture += static_cast<int>(around.textures.size());
      }
    }
    return WorldStock{std::move(trees.stock), std::move(around.props)};
  });
  addSprigs(world, leaves == Leaves::Real ? trees.sprigs : std::vector<TextureName>());
  world.panorama = std::move(panorama);
  world.grade = std::move(grade);
  world.lensDirt = std::move(lensDirt);
  world.textures = std::move(around.textures);
  std::ranges::move(trees.textures, std::back_inserter(world.textures));
  for (size_t i = 0; i < world.ground.layers.size(); ++i) world.ground.layers[i].texture = static_cast<int>(i);
  dressClutter(world);
  if (progress && !scene.terrain.heightmap.empty()) {
    const auto [lowest, highest] = std::ranges::minmax(scene.terrain.surveyed.pixels);
    progress(fmt::format("The heightmap's ground is from {:.1f} to {:.1f} m high", lowest, highest));
  }
  return world;
}

}  // namespace sylva
