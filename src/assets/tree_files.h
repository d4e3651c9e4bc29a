#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/gltf_tree.h"

namespace sylva {

/// The container that a path's extension names, if it is .glb or .gltf.
std::optional<GltfContainer> gltfContainerOf(const std::string& path);

/// A preset by its name, an Ez Tree JSON file, or one of our glTF files. What has an extension or a folder is a file.
NamedTree loadTree(const std::string& presetOrPath, Warnings& warnings);

struct ExportSettings {
  /// The one level of `kEzTreeDetails` to write; none for all of them.
  std::optional<int> level;
  int textureSize = 1024;
  bool doubledCards = false;

  bool operator==(const ExportSettings&) const = default;
};

/// Grows the tree and paints its textures. Errors and warnings begin with `source`.
TreeExport prepareExport(const NamedTree& tree, const ExportSettings& settings, std::string_view source,
                         Warnings& warnings);

}  // namespace sylva
