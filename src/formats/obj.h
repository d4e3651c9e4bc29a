#pragma once

#include "formats/gltf_tree.h"

namespace sylva {

struct ObjFiles {
  std::string model;
  std::string materials;
};

/// A tree's first level, with no wind. `materialsFile` is a plain name, and the store must share its images.
ObjFiles writeTreeObj(const TreeExport& tree, std::string_view materialsFile, const ImageStore& images);

}  // namespace sylva
