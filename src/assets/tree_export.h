#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "formats/gltf_tree.h"

namespace sylva {

struct ExportSettings {
  /// The one level to write; none for all of them, and for the impostor.
  std::optional<int> level;
  int textureSize = 1024;
  bool doubledCards = false;
  /// Levels with more are left out, and the rest are numbered from 0.
  std::optional<size_t> maxTriangles;

  bool operator==(const ExportSettings&) const = default;
};

// Errors and warnings begin with `source`.

/// Grows and bakes the tree.
TreeExport prepareExport(const NamedTree& tree, const ExportSettings& settings, std::string_view source,
                         Warnings& warnings);

/// Takes away the levels that `maxTriangles` has no room for.
void fitToBudget(TreeExport& tree, size_t maxTriangles, std::string_view source);

/// The impostor is not counted.
int levelCount(const TreeExport& tree);

/// That level alone, with only the textures that it wears.
TreeExport oneLevelOf(const TreeExport& tree, int level, std::string_view source);

/// Embeds images, and keeps their PNGs in the cache.
ImageStore embeddedImages();

/// A folder of PNGs that are named after their contents, so that models share each. Any thread may use it.
class TextureFolder {
 public:
  explicit TextureFolder(std::string folder) : folder_(std::move(folder)) {}

  /// For a model's file that lies in the folder's parent or below it.
  ImageStore imagesFor(const std::string& modelPath);

 private:
  std::string folder_;
  std::mutex mutex_;
  std::set<std::string> written_;
};

/// A .glb or a .gltf; or an .obj with its .mtl, whose store must share its images.
void writeTreeModel(const TreeExport& tree, const std::string& path, const ImageStore& images);

/// Calls `work` for each number, a few at a time: each holds a tree's textures, and itself uses several cores.
void forEachTree(size_t count, const std::function<void(size_t)>& work);

}  // namespace sylva
