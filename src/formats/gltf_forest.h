#pragma once

#include "formats/gltf_tree.h"
#include "world/scenery.h"

// The file that docs/export.md describes.

namespace sylva {

struct ForestExport {
  struct Trees {
    std::string species;
    int variant = 0;
    /// Its own file, from the forest's folder.
    std::string file;
    /// Only its first level is written.
    TreeExport tree;
    std::vector<Instance> places;
  };

  std::string name;
  Scenery scenery;
  std::vector<Trees> trees;
  /// One node for each mesh, with EXT_mesh_gpu_instancing, in place of one for each tree and prop.
  bool instanced = false;
};

/// Errors begin with `destination`.
std::string writeForestGltf(const ForestExport& forest, GltfContainer container, std::string_view destination,
                            const ImageStore& images = {});

}  // namespace sylva
