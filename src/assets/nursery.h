#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "world/species.h"

namespace sylva {

/// Hears, a line at a time and from one thread at a time, of work that takes a while. It may be empty.
using Progress = std::function<void(std::string_view)>;

struct RaisedTrees {
  TreeStock stock;
  /// What the stock's materials index. No two are the same.
  std::vector<PackedTexture> textures;
  /// What their `Material::sprig`s index.
  std::vector<TextureName> sprigs;
};

/// Bakes each species' models or reads them from its glTF file, unless the cache has them.
RaisedTrees raiseTrees(const Scene& scene, int textureSize, Warnings& warnings, const Progress& progress = {});

}  // namespace sylva
