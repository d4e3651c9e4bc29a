#include "assets/forest_export.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "assets/files.h"
#include "assets/tree_files.h"
#include "formats/gltf_forest.h"
#include "formats/names.h"
#include "formats/paths.h"
#include "formats/radiance_picture.h"
#include "formats/scene_json.h"
#include "formats/text_lines.h"
#include "formats/tree_list.h"
#include "world/species.h"

namespace sylva {
namespace {

namespace fs = std::filesystem;

/// More nodes than this choke an importer.
constexpr size_t kMostNodes = 200'000;
/// The ground's picture is this many times as wide as a tree's.
constexpr int kGroundFactor = 4;
constexpr int kLargestGround = 8192;

/// One of the world's first models, which are the species' in their order.
struct TreeKind {
  size_t species;
  int variant;
  std::string model;
  TreeOptions options;
  std::vector<Instance> places;
};

std::vector<TreeKind> kindsOf(const Scene& scene, const World& world) {
  std::vector<TreeKind> kinds;
  // Some file systems ignore case.
  std::set<std::string> taken;
  for (size_t i = 0; i < scene.species.size(); ++i) {
    const Species& species = scene.species[i];
    std::string stem = plainName(species.name);
    while (!taken.insert(lowerCase(stem)).second) stem += '_';
    Warnings toldByTheBuild;
    int variant = 0;
    for (const TreeOptions& options :
         species.stored ? std::vector{species.options} : optionsOfSeeds(scene, i, toldByTheBuild)) {
      kinds.push_back({i, variant, fmt::format("{}_{}", stem, variant), options});
      ++variant;
    }
  }
  for (const Instance& tree : std::span(world.instances).first(world.treeCount))
    kinds[tree.model].places.push_back(tree);
  return kinds;
}

TreeExport exportOf(const Scene& scene, const TreeKind& kind, ExportSettings settings, Warnings& warnings) {
  const Species& species = scene.species[kind.species];
  const std::string source = sourceOfSpecies(scene, kind.species);
  const std::string name = fmt::format("{}_{}", species.name, kind.variant);
  settings.level.reset();
  TreeExport tree;
  if (species.stored) {
    const GltfContents file = splitGltf(readGltfBytes(species.tree), species.tree);
    tree = {.tree = {name, readTreeGltf(file, species.tree, warnings).options},
            .finished = readStoredTree(file, species.tree),
            .doubledCards = settings.doubledCards,
            .own = readOwnTextures(file, species.tree),
            .barkIsStretched = true};
    tree.tree.options.scale *= scaleToHeight(tree.finished, species.height);
    if (settings.maxTriangles) fitToBudget(tree, *settings.maxTriangles, source);
  } else {
    tree = prepareExport({name, kind.options}, settings, source, warnings);
  }
  for (Material& material : tree.finished.materials) {
    if (material.surface != Surface::Bark) material.tint *= species.tint;
  }
  return tree;
}

ListedTree listed(const Instance& tree, const Species& species, const TreeKind& kind) {
  const vec3 up = rotate(tree.rotation, vec3(0, 1, 0));
  const float degrees = 1 / toRadians(1);
  ListedTree row{.species = species.name,
                 .position = {tree.position.x, tree.position.z},
                 .y = tree.position.y,
                 .yaw = glm::mod(2 * std::atan2(tree.rotation.y, tree.rotation.w) * degrees, 360.0F),
                 .scale = tree.scale,
                 .variant = kind.variant,
                 .lean = std::atan2(std::hypot(up.x, up.z), up.y) * degrees,
                 .model = kind.model};
  if (row.lean > 0) row.leanBearing = std::atan2(up.x, -up.z) * degrees;
  for (int i = 0; i < 3; ++i) row.tint[i] = species.tint[i] > 0 ? tree.tint[i] / species.tint[i] : 1;
  return row;
}

/// From the lowest height to the highest, with the low byte first.
std::string rawHeights(const Image<float>& heights, float lowest, float highest) {
  std::string bytes;
  for (const float height : heights.pixels) {
    const long sample = std::lround(0xffff * (height - lowest) / std::max(highest - lowest, 1e-6F));
    bytes += {static_cast<char>(sample & 0xff), static_cast<char>(sample >> 8)};
  }
  return bytes;
}

/// The scene, with the export's list and heights in place of its rules for them.
std::string sceneText(Scene scene, const std::string& path, float lowest, float highest) {
  scene.stands.clear();
  scene.trees.clear();
  scene.felled.clear();
  scene.treeList = scene.terrain.finalHeightmap = "";
  const float size = scene.terrain.size;
  Json document = writeSceneJson(std::move(scene));
  for (const std::string& key : keysOfFiles(document)) {
    Json& file = document[Json::json_pointer(key)];
    const std::string moved = pathSeenFrom(path, file);
    file = namesFile(moved) ? moved : "./" + moved;
  }
  document["tree_list"] = "placements.csv";
  document["terrain"]["final_heightmap"] = "heights.exr";
  return fmt::format("// The heightmaps are {} m square. In heights.r16, 0 is {} m and 65535 is {} m.\n{}", size,
                     lowest, highest, formatJson(document));
}

void writeTables(const Scene& scene, const World& world, const std::vector<TreeKind>& kinds,
                 const std::string& folder) {
  std::vector<ListedTree> rows;
  rows.reserve(world.treeCount);
  for (const Instance& tree : std::span(world.instances).first(world.treeCount)) {
    rows.push_back(listed(tree, scene.species[kinds[tree.model].species], kinds[tree.model]));
  }
  const Ground& ground = world.ground;
  const auto [lowest, highest] = std::ranges::minmax(ground.heights.pixels);
  writeFile(folder + "/placements.csv", writeTreeList(rows));
  writeFile(folder + "/heights.exr", encodeExr(ground.heights));
  writeFile(folder + "/heights.r16", rawHeights(ground.heights, lowest, highest));
  for (size_t i = 0; i < ground.weights.size(); ++i)
    writeFile(fmt::format("{}/layers-{}.png", folder, i + 1), encodePng(ground.weights[i]));
  writeFile(folder + "/scene.json", sceneText(scene, folder + "/scene.json", lowest, highest));
}

}  // namespace

std::string exportFolderOf(const std::string& path) { return fs::path(path).replace_extension().string() + "_files"; }

void checkForestExport(const Scene& scene, const std::string& path) {
  const std::string folder = exportFolderOf(path);
  checkWritable(path);
  checkWritable(folder + "/scene.json");
  std::vector<std::string> inputs{scene.source};
  const Json document = writeSceneJson(scene);
  for (const std::string& key : keysOfFiles(document)) inputs.push_back(document[Json::json_pointer(key)]);
  for (const std::string& input : inputs) {
    const std::string whole = fs::weakly_canonical(input);
    if (whole == fs::weakly_canonical(path) || whole.starts_with(fs::weakly_canonical(folder).string() + '/')) {
      throw Error("{}: the export could replace {}, which the scene is made from; give it another name", path, input);
    }
  }
}

void exportForest(const Scene& scene, const World& world, const std::string& path, const ForestSettings& settings,
                  Warnings& warnings, const std::function<void(float)>& progress) {
  if (settings.withTrees && !settings.instanced && world.treeCount > kMostNodes) {
    throw Error("{}: {} trees are more than the {} that may be nodes; add --instancing or --no-trees", path,
                world.treeCount, kMostNodes);
  }
  if (world.treeCount > kMaxListedTrees) {
    throw Error("{}: {} trees are more than the {} that a list may have; make the terrain smaller", path,
                world.treeCount, kMaxListedTrees);
  }
  const std::string folder = exportFolderOf(path);
  const std::vector<TreeKind> kinds = kindsOf(scene, world);
  ForestExport forest{
      .name = stemOf(path), .trees = std::vector<ForestExport::Trees>(kinds.size()), .instanced = settings.instanced};
  TextureFolder textures(folder + "/trees/textures");
  std::mutex mutex;
  size_t done = 0;
  forEachTree(kinds.size(), [&](size_t i) {
    const TreeKind& kind = kinds[i];
    Warnings told;
    if (!kind.places.empty()) {
      const std::string file = fmt::format("{}/trees/{}.glb", folder, kind.model);
      const TreeExport tree = exportOf(scene, kind, settings.trees, told);
      writeTreeModel(tree, file, textures.imagesFor(file));
      const int level = std::min(settings.trees.level.value_or(0), levelCount(tree) - 1);
      forest.trees[i] = {scene.species[kind.species].name, kind.variant,
                         fmt::format("{}_files/trees/{}.glb", forest.name, kind.model), oneLevelOf(tree, level, file),
                         kind.places};
    }
    const std::scoped_lock lock(mutex);
    addNew(warnings, told);
    progress(static_cast<float>(++done) / static_cast<float>(kinds.size() + 1));
  });
  std::erase_if(forest.trees,
                [&](const ForestExport::Trees& trees) { return trees.places.empty() || !settings.withTrees; });

  const int size = settings.trees.textureSize;
  forest.scenery = sceneryOf(world, std::min(kGroundFactor * size, kLargestGround), size);
  const std::string bytes =
      writeForestGltf(forest, gltfContainerOf(path).value_or(GltfContainer::Binary), path, embeddedImages());
  writeTables(scene, world, kinds, folder);
  writeFile(path, bytes);
  progress(1);
}

}  // namespace sylva
