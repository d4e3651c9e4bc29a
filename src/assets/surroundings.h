#pragma once

#include "assets/nursery.h"
#include "world/props.h"

namespace sylva {

/// What a scene has beside its trees.
struct Surroundings {
  PropStock props;
  /// The ground's layers in their order, and then what the props' materials index.
  std::vector<PackedTexture> textures;
};

/// Paints, makes or reads them, unless the cache has them.
Surroundings loadSurroundings(const Scene& scene, int textureSize, Warnings& warnings, const Progress& progress);

}  // namespace sylva
