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
/// `readGltf` of those bytes.
GltfContents splitGltf(std::string_view bytes, const std::string& path);

/// Options as `file` has them, with the paths of their images made to start from the working folder.
TreeOptions withImagesBeside(std::string_view file, TreeOptions options);

/// A preset by its name, an Ez Tree JSON file, or one of our glTF files. What has an extension or a folder is a file.
/// The paths of its images are made to start from the working folder.
NamedTree loadTree(const std::string& presetOrPath, Warnings& warnings);

/// The text of a JSON file at `path`, in which the paths of the tree's images start from that file's folder.
std::string treeJsonAt(const std::string& path, TreeOptions options);

/// The meshes and textures of one of our glTF files. Images that it shares with others are read from beside it.
TreeModel readStoredTree(const GltfContents& file, const std::string& path);
TreeModel readStoredTree(std::string_view bytes, const std::string& path);

/// `drawThumbnail` of the tree that these options grow, through the cache.
Image<Rgba8> loadThumbnail(const TreeOptions& options, ivec2 size);

}  // namespace sylva
