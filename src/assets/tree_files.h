#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/gltf_tree.h"

namespace sylva {

/// The container that a path's extension names, if it is .glb or .gltf.
std::optional<GltfContainer> gltfContainerOf(const std::string& path);

/// The bytes of such a file, within its container's limit.
std::string readGltfBytes(const std::string& path);

/// A preset by its name, an Ez Tree JSON file, or one of our glTF files. What has an extension or a folder is a file.
/// The paths of its images are made to start from the working folder.
NamedTree loadTree(const std::string& presetOrPath, Warnings& warnings);

/// The text of a JSON file at `path`, in which the paths of the tree's images start from that file's folder.
std::string treeJsonAt(const std::string& path, TreeOptions options);

struct ExportSettings {
  /// The one level to write; none for all of them, and for the impostor.
  std::optional<int> level;
  int textureSize = 1024;
  bool doubledCards = false;

  bool operator==(const ExportSettings&) const = default;
};

/// Grows and bakes the tree. Errors and warnings begin with `source`.
TreeExport prepareExport(const NamedTree& tree, const ExportSettings& settings, std::string_view source,
                         Warnings& warnings);

/// `drawThumbnail` of the tree that these options grow, through the cache.
Image<Rgba8> loadThumbnail(const TreeOptions& options, ivec2 size);

}  // namespace sylva
