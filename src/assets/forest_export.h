#pragma once

#include "assets/tree_export.h"
#include "world/scene.h"
#include "world/world.h"

namespace sylva {

struct ForestSettings {
  /// Its `level` is that of the trees in the forest's own file.
  ExportSettings trees{.textureSize = 512};
  bool instanced = false;
  /// Without them, that file has only the land, for an engine that places trees from the list.
  bool withTrees = true;
};

/// The folder that holds all of an export but the file at `path`.
std::string exportFolderOf(const std::string& path);

/// Fails now where `exportForest` would for its paths.
void checkForestExport(const Scene& scene, const std::string& path);

/// Writes a .glb or .gltf at `path`, and its folder. `world` was built from `scene`. `progress` hears the share that is
/// done.
void exportForest(const Scene& scene, const World& world, const std::string& path, const ForestSettings& settings,
                  Warnings& warnings, const std::function<void(float)>& progress);

}  // namespace sylva
