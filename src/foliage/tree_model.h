#pragma once

#include <vector>

#include "foliage/model.h"
#include "foliage/texture.h"
#include "tree/capsule.h"

namespace sylva {

/// A finished tree, as a scene draws it and as a file holds it.
struct TreeModel {
  /// Its parts index `materials`, which index `textures`.
  Model model;
  std::vector<Material> materials;
  std::vector<TextureSet> textures;
  TrunkCapsule trunk;
};

}  // namespace sylva
