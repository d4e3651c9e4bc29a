#pragma once

#include <vector>

#include "foliage/model.h"
#include "foliage/texture.h"

namespace sylva {

/// A solid thing, generated or read from a file. Its model is of the kind `Prop`, and its coarsest level has at most a
/// few hundred triangles.
struct PropModel {
  /// Its parts index `materials`, which index `painted` or, if that is empty, `textures`.
  Model model;
  std::vector<Material> materials;
  std::vector<TextureName> painted;
  std::vector<TextureSet> textures;
};

}  // namespace sylva
