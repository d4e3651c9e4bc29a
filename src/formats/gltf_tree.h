#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "foliage/texture.h"
#include "formats/gltf_document.h"
#include "tree/detail.h"
#include "tree/options.h"

namespace sylva {

/// The version of what we keep in `asset.extras.sylva`, and of the wind's layout in the UV sets.
inline constexpr int kGltfFormatVersion = 1;

struct NamedTree {
  std::string name;
  TreeOptions options;
};

struct TreeExport {
  NamedTree tree;
  /// At least one. They are numbered from `firstLevel`.
  std::vector<TreeLevel> levels;
  int firstLevel = 0;
  /// Without its textures, a surface shows its tint alone.
  std::optional<TextureSet> bark;
  std::optional<TextureSet> sprig;
  /// Gives each card a second, reversed face and a one-sided material, so that no engine flips its normals.
  bool doubledCards = false;
};

/// The file that docs/export.md describes. Errors begin with `destination`.
std::string writeTreeGltf(const TreeExport& tree, GltfContainer container, std::string_view destination);

/// The name and options that `writeTreeGltf` saved. Errors and warnings begin with `source`.
NamedTree readTreeGltf(std::string_view bytes, GltfContainer container, std::string_view source, Warnings& warnings);

}  // namespace sylva
