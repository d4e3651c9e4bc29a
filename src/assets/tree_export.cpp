#include "assets/tree_export.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <thread>

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/tree_files.h"
#include "assets/tree_look.h"
#include "core/parallel.h"
#include "formats/names.h"
#include "formats/obj.h"
#include "formats/paths.h"

namespace sylva {
namespace {

size_t trianglesOf(const TreeExport& tree, const ModelLevel& level) {
  size_t triangles = 0;
  for (const ModelPart& part : level.parts) {
    const bool doubled = tree.doubledCards && tree.finished.materials[part.material].surface == Surface::Leaf;
    triangles += part.mesh.triangleCount() * (doubled ? 2 : 1);
  }
  return triangles;
}

std::string cachedPng(const Image<Rgba8>& image, PngChannels channels) {
  const std::string pixels =
      hashOfBytes({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Rgba8)});
  return cached(keyOf(std::string("png ") + kBakersHash, pixels, image.width, channels),
                [&] { return encodePng(image, channels); });
}

}  // namespace

TreeExport prepareExport(const NamedTree& tree, const ExportSettings& settings, std::string_view source,
                         Warnings& warnings) {
  const int size = settings.textureSize;
  TreeGenerator generator;
  generator.grow(tree.options, source, warnings);
  const TreeLook look(generator, tree.options, source, warnings);
  // Ez Tree's three levels are all large.
  const BareLevels bareLevels = settings.maxTriangles ? BareLevels::Forest : BareLevels::EzTree;
  TreeExport prepared{.tree = tree,
                      .doubledCards = settings.doubledCards,
                      .own = look.ownTextures(size),
                      .barkIsStretched = bareLevels == BareLevels::Forest};
  const auto bake = [&] {
    return bakeTree(generator, tree.options, look.pictures(prepared.own, size).surfaces(), {size, bareLevels});
  };
  // Other trees mesh faster than they would load.
  const bool slow = tree.options.production && tree.options.style == TreeStyle::Realistic;
  prepared.finished = slow ? cached(look.keyOfBake("export", std::span(&tree.options, 1), size), bake) : bake();
  if (settings.maxTriangles) fitToBudget(prepared, *settings.maxTriangles, source);
  if (settings.level) return oneLevelOf(prepared, *settings.level, source);
  return prepared;
}

int levelCount(const TreeExport& tree) {
  const std::vector<ModelLevel>& levels = tree.finished.model.levels;
  const auto isImpostor = [&](const ModelPart& part) {
    return tree.finished.materials[part.material].surface == Surface::Impostor;
  };
  return static_cast<int>(levels.size()) - (std::ranges::any_of(levels.back().parts, isImpostor) ? 1 : 0);
}

void fitToBudget(TreeExport& tree, size_t maxTriangles, std::string_view source) {
  std::vector<ModelLevel>& levels = tree.finished.model.levels;
  const auto end = levels.begin() + levelCount(tree);
  const auto first = std::find_if(levels.begin(), end,
                                  [&](const ModelLevel& level) { return trianglesOf(tree, level) <= maxTriangles; });
  if (first == end) {
    throw Error("{}: --max-triangles is {}, and the coarsest level has {}; allow that many, or grow a simpler tree",
                source, maxTriangles, trianglesOf(tree, *(end - 1)));
  }
  levels.erase(levels.begin(), first);
}

TreeExport oneLevelOf(const TreeExport& tree, int level, std::string_view source) {
  if (level >= levelCount(tree)) {
    throw Error("{}: --lod is {}, but this tree's last level is {}; ask for no more than that", source, level,
                levelCount(tree) - 1);
  }
  const TreeModel& whole = tree.finished;
  TreeModel one{{whole.model.name, whole.model.kind, {whole.model.levels[level]}},
                whole.materials,
                std::vector<TextureSet>(whole.textures.size()),
                whole.trunk};
  for (const ModelPart& part : one.model.levels[0].parts) {
    if (const int texture = whole.materials[part.material].texture; texture != kNoTexture)
      one.textures[texture] = whole.textures[texture];
  }
  return {tree.tree, std::move(one), level, tree.doubledCards, tree.own, tree.barkIsStretched};
}

ImageStore embeddedImages() { return {cachedPng}; }

ImageStore TextureFolder::imagesFor(const std::string& modelPath) {
  const auto share = [this, modelPath](std::string_view map, std::string_view png) {
    const std::string path = fmt::format("{}/{}_{:.16}.png", folder_, map, hashOfBytes(png));
    // No model is written before its images are there.
    const std::scoped_lock lock(mutex_);
    if (!written_.contains(path)) writeFile(path, png);
    written_.insert(path);
    namespace fs = std::filesystem;
    return fs::absolute(path)
        .lexically_normal()
        .lexically_relative(fs::absolute(modelPath).lexically_normal().parent_path())
        .string();
  };
  return {cachedPng, share};
}

void writeTreeModel(const TreeExport& tree, const std::string& path, const ImageStore& images) {
  if (const auto container = gltfContainerOf(path))
    return writeFile(path, writeTreeGltf(tree, *container, path, images));
  // Two names may have one plain form.
  const std::string stem = stemOf(path);
  const std::string materials =
      plainName(stem) == stem ? stem + ".mtl" : fmt::format("{}_{:.8}.mtl", plainName(stem), hashOfBytes(stem));
  const ObjFiles files = writeTreeObj(tree, materials, images);
  writeFile(pathBeside(path, materials), files.materials);
  writeFile(path, files.model);
}

void forEachTree(size_t count, const std::function<void(size_t)>& work) {
  constexpr unsigned kMostAtOnce = 16;
  std::atomic<size_t> next = 0;
  parallelFor(std::clamp(std::thread::hardware_concurrency(), 1U, kMostAtOnce), [&](size_t /*lane*/) {
    try {
      for (size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

}  // namespace sylva
