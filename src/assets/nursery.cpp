#include "assets/nursery.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

#include "assets/cache.h"
#include "assets/tree_files.h"
#include "assets/tree_look.h"
#include "core/parallel.h"
#include "foliage/pack.h"

namespace sylva {

/// A tree whose textures have given way to the keys of their packed forms.
struct ShelvedTree {
  TreeModel tree;
  /// One for each material; empty for one with no texture.
  std::vector<std::string> textureKeys;
};

static void transferMembers(auto& stream, OneOf<ShelvedTree> auto& value) {
  transferEach(stream, value.tree, value.textureKeys);
}

namespace {

/// Packed textures, by a hash of what they were packed from. Any number of threads may fill it.
class TextureShelf {
 public:
  ShelvedTree shelve(TreeModel tree) {
    std::vector<std::string> keys(tree.materials.size());
    parallelFor(keys.size(), [&](size_t i) {
      const Material& material = tree.materials[i];
      if (material.texture == kNoTexture) return;
      const TextureSet& set = tree.textures[material.texture];
      keys[i] = keyOf(std::string(kBakersHash), set, material.surface, material.alphaCutoff, material.atlasCells);
      if (!put(keys[i], {})) return;
      PackedTexture packed = cached(keys[i], [&] { return packTexture(set, material); });
      const std::scoped_lock lock(mutex_);
      textures_[keys[i]] = std::move(packed);
    });
    tree.textures.clear();
    return {std::move(tree), std::move(keys)};
  }

  /// Whether the texture is here, or could be brought from the cache.
  bool fetch(const std::string& key) {
    if (const std::scoped_lock lock(mutex_); key.empty() || textures_.contains(key)) return true;
    std::optional<PackedTexture> packed = recall<PackedTexture>(key);
    if (packed) put(key, std::move(*packed));
    return packed.has_value();
  }

  /// Once all threads are done.
  PackedTexture take(const std::string& key) { return std::move(textures_.at(key)); }

 private:
  /// False if the key is taken.
  bool put(const std::string& key, PackedTexture&& texture) {
    const std::scoped_lock lock(mutex_);
    return textures_.try_emplace(key, std::move(texture)).second;
  }

  std::mutex mutex_;
  std::map<std::string, PackedTexture> textures_;
};

/// One species on its way to being models.
class Batch {
 public:
  /// Quick: it checks the species, and finds it in the cache if it is there.
  void prepare(const Scene& scene, size_t index, int size, TextureShelf& shelf) {
    species_ = &scene.species[index];
    source_ = sourceOfSpecies(scene, index);
    size_ = size;
    if (species_->stored) {
      file_ = readGltfBytes(species_->tree);
      key_ = keyOf(std::string("stored ") + kBakersHash, hashOfBytes(file_), size);
    } else {
      seeds_ = optionsOfSeeds(scene, index, warnings);
      look_ = TreeLook(grown(0), seeds_[0], source_, warnings);
      key_ = look_.keyOfBake("species", seeds_, size);
    }
    trees = recall<std::vector<ShelvedTree>>(key_).value_or(std::vector<ShelvedTree>());
    const auto whole = [&shelf](const ShelvedTree& tree) {
      return std::ranges::all_of(tree.textureKeys, [&shelf](const std::string& key) { return shelf.fetch(key); });
    };
    if (!std::ranges::all_of(trees, whole)) trees.clear();
  }

  void finish(TextureShelf& shelf) {
    if (species_->stored) {
      trees = {shelf.shelve(storedTree())};
    } else {
      bake(shelf);
    }
    writeCache(key_, toBytes(trees));
  }

  /// Tells a tree's cards which of `sprigs` they show, and adds those that it lacks.
  void nameSprigs(TreeModel& tree, std::vector<TextureName>& sprigs) const {
    auto material = tree.materials.begin();
    for (const TextureName& name : look_.sprigs()) {
      material = std::ranges::find(material, tree.materials.end(), Surface::Leaf, &Material::surface);
      if (std::ranges::find(sprigs, name) == sprigs.end()) sprigs.push_back(name);
      (material++)->sprig = static_cast<int>(std::ranges::find(sprigs, name) - sprigs.begin());
    }
  }

  /// Empty until it is finished.
  std::vector<ShelvedTree> trees;
  Warnings warnings;

 private:
  [[nodiscard]] TreeGenerator grown(size_t seed) const {
    TreeGenerator generator;
    Warnings toldAlready;
    generator.grow(seeds_[seed], source_, toldAlready);
    return generator;
  }

  [[nodiscard]] TreeModel storedTree() const {
    const std::string& path = species_->tree;
    TreeModel tree = readStoredTree(file_, path);
    for (const Material& material : tree.materials) {
      if (material.texture == kNoTexture) continue;
      TextureSet& set = tree.textures[material.texture];
      set = resized(set, material.surface != Surface::Bark, size_);
    }
    return tree;
  }

  void bake(TextureShelf& shelf) {
    const TreePictures pictures = look_.pictures(look_.ownTextures(size_), size_);
    const TreeSurfaces surfaces = pictures.surfaces();
    const bool clustered = seeds_[0].production && seeds_[0].style == TreeStyle::Realistic;
    const ClusterAtlas clusters = clustered ? bakeClusterAtlas(grown(0), seeds_[0], surfaces, size_) : ClusterAtlas();
    const BakeOptions options{
        .textureSize = size_, .bareLevels = BareLevels::Forest, .clusters = &clusters, .closeBark = true};
    trees.resize(seeds_.size());
    parallelFor(trees.size(),
                [&](size_t i) { trees[i] = shelf.shelve(bakeTree(grown(i), seeds_[i], surfaces, options)); });
  }

  const Species* species_ = nullptr;
  std::string source_;
  int size_ = 0;
  std::string key_;
  std::string file_;
  std::vector<TreeOptions> seeds_;
  TreeLook look_;
};

/// A species in the making holds its unpacked textures, so few are made at once, each on all cores.
void finishAll(const Scene& scene, std::vector<Batch>& batches, TextureShelf& shelf, const Progress& progress) {
  std::vector<size_t> waiting;
  for (size_t i = 0; i < batches.size(); ++i) {
    if (batches[i].trees.empty()) waiting.push_back(i);
  }
  std::mutex mutex;
  size_t begun = 0;
  const auto next = [&]() -> Batch* {
    const std::scoped_lock lock(mutex);
    if (begun == waiting.size()) return nullptr;
    const size_t index = waiting[begun++];
    if (progress) progress(fmt::format("Baking {} ({} of {})", scene.species[index].name, begun, waiting.size()));
    return &batches[index];
  };
  parallelFor(std::clamp(std::thread::hardware_concurrency() / 4, 1U, 4U), [&](size_t /*lane*/) {
    while (Batch* batch = next()) batch->finish(shelf);
  });
}

}  // namespace

RaisedTrees raiseTrees(const Scene& scene, int textureSize, Warnings& warnings, const Progress& progress) {
  checkScene(scene);
  TextureShelf shelf;
  std::vector<Batch> batches(scene.species.size());
  parallelFor(batches.size(), [&](size_t i) { batches[i].prepare(scene, i, textureSize, shelf); });
  finishAll(scene, batches, shelf, progress);

  RaisedTrees raised;
  std::map<std::string, int> layers;
  for (Batch& batch : batches) {
    addNew(warnings, batch.warnings);
    std::vector<TreeModel>& variants = raised.stock.emplace_back();
    for (auto& [tree, keys] : batch.trees) {
      for (size_t i = 0; i < keys.size(); ++i) {
        if (keys[i].empty()) continue;
        const auto [layer, isNew] = layers.try_emplace(keys[i], raised.textures.size());
        if (isNew) raised.textures.push_back(shelf.take(keys[i]));
        tree.materials[i].texture = layer->second;
      }
      batch.nameSprigs(tree, raised.sprigs);
      variants.push_back(std::move(tree));
    }
  }
  return raised;
}

}  // namespace sylva
