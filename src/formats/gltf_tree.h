#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "foliage/tree_model.h"
#include "formats/gltf_reader.h"
#include "tree/options.h"

// The file that docs/export.md describes.

namespace sylva {

/// The version of what we keep in `extras.sylva`, and of the wind's layout in the UV sets.
inline constexpr int kGltfFormatVersion = 1;

struct NamedTree {
  std::string name;
  TreeOptions options;
};

/// The surfaces made from a user's own images.
struct OwnTextures {
  std::optional<TextureSet> bark;
  std::optional<TextureSet> sprig;
};

struct TreeExport {
  /// The paths of the user's images are not written.
  NamedTree tree;
  /// Its levels are numbered from `firstLevel`. A part with no `sway` is the trellis, which is written once.
  TreeModel finished;
  int firstLevel = 0;
  /// Gives each card a second, reversed face and a one-sided material, so that no engine flips its normals.
  bool doubledCards = false;
  /// Kept in the file so that it regrows without them.
  OwnTextures own;
  /// The bark's V is already divided by `bark.textureScale.y`.
  bool barkIsStretched = false;
};

/// Errors begin with `destination`.
std::string writeTreeGltf(const TreeExport& tree, GltfContainer container, std::string_view destination,
                          const ImageStore& images = {});

/// Adds a tree's first level to another file, and returns its primitives.
Json addTreePrimitives(GltfDocument& document, const TreeExport& tree);

// The errors and warnings of these begin with `source`, the file's path.

/// The name and options that were saved. Where the tree wore the user's images, their paths are `source`. It warns if
/// the file is stale.
NamedTree readTreeGltf(const GltfContents& file, std::string_view source, Warnings& warnings);

OwnTextures readOwnTextures(const GltfContents& file, std::string_view source);

/// The stored meshes and textures. Every mesh has normals and UVs, and every one that sways has pivots.
TreeModel readTreeModel(const GltfContents& file, std::string_view source, const ReadBeside& readBeside = {});

}  // namespace sylva
