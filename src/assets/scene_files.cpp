#include "assets/scene_files.h"

#include <algorithm>
#include <cctype>

#include "assets/files.h"
#include "formats/heightmap.h"
#include "formats/picture.h"
#include "formats/tree_list.h"
#include "tree/presets.h"
#include "world/build.h"
#include "world/scatter.h"

namespace sylva {
namespace {

/// Heights of few bits would be a stair. This relaxes them to a slope that would still round to the same `step`s.
void smoothSteps(Image<float>& heights, float step) {
  constexpr int kPasses = 12;
  const Image<float> stored = heights;
  Image<float> before = heights;
  for (int pass = 0; pass < kPasses; ++pass) {
    std::swap(before, heights);
    parallelFor(heights.height, [&](int y) {
      const int dy = y > 0 && y + 1 < heights.height ? 1 : 0;
      for (int x = 0; x < heights.width; ++x) {
        const int dx = x > 0 && x + 1 < heights.width ? 1 : 0;
        const float mean = (before.at(x, y) + before.at(x - dx, y) + before.at(x + dx, y) + before.at(x, y - dy) +
                            before.at(x, y + dy)) /
                           5;
        heights.at(x, y) = std::clamp(mean, stored.at(x, y) - step / 2, stored.at(x, y) + step / 2);
      }
    });
  }
}

void readTerrain(Terrain& terrain, Warnings& warnings) {
  const std::string& path = terrain.heightmap;
  Heightmap map = readHeightmap(readFile(path, kMaxImageBytes), path, terrain.heightmapOptions, warnings);
  Image<float>& heights = map.samples;
  if (map.bits <= 8) smoothSteps(heights, 1 / (std::exp2(static_cast<float>(map.bits)) - 1));
  if (std::max(heights.width, heights.height) > kMaxTerrainCells + 1) {
    warnings.push_back(fmt::format("{}: a terrain has at most {} samples a side, so its {} x {} are thinned", path,
                                   kMaxTerrainCells + 1, heights.width, heights.height));
  }
  const bool ranged = terrain.heightRange != vec2(0);
  if (map.isFraction || ranged) {
    const auto [lowest, highest] = std::ranges::minmax(heights.pixels);
    const vec2 from = map.isFraction ? vec2(0, 1) : vec2(lowest, std::max(highest, lowest + 1e-3F));
    const vec2 to = ranged ? terrain.heightRange : vec2(0, terrain.size / 8);
    for (float& height : heights.pixels) height = to.x + (to.y - to.x) * ((height - from.x) / (from.y - from.x));
  }
  if (const auto [lowest, highest] = std::ranges::minmax(heights.pixels); lowest < -1e4F || highest > 1e4F) {
    throw Error("{}: its heights run from {} to {}, which cannot be metres; set terrain.height_range", path, lowest,
                highest);
  }
  if (terrain.heightmapFlip) flipRows(heights);
  terrain.surveyed = std::move(heights);
}

void readFinalHeights(Terrain& terrain, Warnings& warnings) {
  const std::string& path = terrain.finalHeightmap;
  if (extensionOf(path) != ".exr")
    throw Error("{}: terrain.final_heightmap must be an .exr of metres; give any other as terrain.heightmap", path);
  terrain.finalHeights = readHeightmap(readFile(path, kMaxImageBytes), path, {}, warnings).samples;
  if (const auto [lowest, highest] = std::ranges::minmax(terrain.finalHeights.pixels);
      lowest < -1e4F || highest > 1e4F) {
    throw Error("{}: its heights run from {} to {}, which cannot be metres", path, lowest, highest);
  }
}

void readMask(Scene& scene, const Habitat& habitat, Warnings& warnings) {
  const std::string& path = habitat.mask;
  if (path.empty() || scene.masks.contains(path)) return;
  const std::string bytes = readFile(path, kMaxImageBytes);
  if (extensionOf(path) == ".exr") {
    scene.masks[path] = readHeightmap(bytes, path, {}, warnings).samples;
    return;
  }
  // One painted in colour, or on a clear layer, is read as it looks against black.
  const Image<Rgba8> picture = decodePicture(bytes, path);
  if (std::min(picture.width, picture.height) < 2) throw Error("{}: a mask needs at least 2 x 2 pixels", path);
  Image<float>& mask = scene.masks[path] = {picture.width, picture.height};
  std::ranges::transform(picture.pixels, mask.pixels.begin(), [](const Rgba8& pixel) {
    return static_cast<float>(std::max({pixel.r, pixel.g, pixel.b}) * pixel.a) / (255 * 255);
  });
}

bool isSameName(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

/// The place in the scene's species of a listed tree's.
size_t findSpecies(Scene& scene, const ListedTree& tree) {
  std::vector<Species>& species = scene.species;
  auto found = std::ranges::find(species, tree.species, &Species::name);
  if (found == species.end()) {
    found = std::ranges::find_if(species, [&](const Species& each) { return isSameName(each.name, tree.species); });
  }
  if (found != species.end()) return found - species.begin();
  for (const std::string& name : {tree.species, tree.species + " Medium"}) {
    const std::optional<std::string_view> preset = findPresetName(name);
    if (!preset) continue;
    species.push_back(
        {tree.species, std::string(*preset), withSceneDefaults(presetOptions(*preset)), false, {1, 2, 3}});
    return species.size() - 1;
  }
  std::vector<std::string_view> names;
  names.reserve(species.size() + presetNames().size());
  for (const Species& each : species) names.emplace_back(each.name);
  for (const std::string_view preset : presetNames()) {
    names.push_back(preset.ends_with(" Medium") ? preset.substr(0, preset.find(' ')) : preset);
  }
  throw Error("{}: {} {}: the species \"{:.60}\" is neither the scene's nor a preset; {}", scene.treeList,
              extensionOf(scene.treeList) == ".json" ? "tree" : "line", tree.line, tree.species,
              suggestName(tree.species, names));
}

void readTrees(Scene& scene, Warnings& warnings) {
  const std::string& path = scene.treeList;
  const std::vector<ListedTree> listed = readTreeList(readFile(path, kMaxImageBytes), path, warnings);
  if (scene.trees.size() + listed.size() > kMaxTrees) {
    throw Error("{}: it has {} trees, and a scene may have {}", path, listed.size(), kMaxTrees);
  }
  const Trunks felled = felledGround(scene);
  size_t outside = 0;
  for (const ListedTree& tree : listed) {
    const Species& species = scene.species[findSpecies(scene, tree)];
    if (felled.crowd(tree.position, 0)) continue;
    // By its place, so that sorting the list changes no tree.
    Random random(hash(std::lround(100 * tree.position.x), std::lround(100 * tree.position.y)));
    const int variants = std::max(static_cast<int>(species.seeds.size()), 1);
    const auto variant = static_cast<int>(random.bits() % variants);
    scene.trees.push_back({species.name, tree.position, tree.yaw.value_or(random.between(0, 360)), tree.scale,
                           tree.variant.value_or(variant) % variants, tree.y, tree.lean, tree.leanBearing, tree.tint});
    outside += inSquare(tree.position, scene.terrain.size) ? 0 : 1;
  }
  if (outside == 0) return;
  warnings.push_back(fmt::format("{}: {} of its {} trees stand beyond the terrain, whose x and z run from {} to {}",
                                 path, outside, listed.size(), -scene.terrain.size / 2, scene.terrain.size / 2));
}

}  // namespace

void readSceneFiles(Scene& scene, Warnings& warnings) {
  if (!scene.terrain.heightmap.empty()) readTerrain(scene.terrain, warnings);
  if (!scene.terrain.finalHeightmap.empty()) readFinalHeights(scene.terrain, warnings);
  for (const Stand& stand : scene.stands) readMask(scene, stand.habitat, warnings);
  for (const CoverRule& rule : scene.cover) readMask(scene, rule.habitat, warnings);
  for (const PropRule& rule : scene.props) readMask(scene, rule.habitat, warnings);
  if (!scene.treeList.empty()) readTrees(scene, warnings);
}

}  // namespace sylva
