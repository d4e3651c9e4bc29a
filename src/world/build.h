#pragma once

#include <functional>

#include "world/props.h"

namespace sylva {

/// The models that a world is built from.
struct WorldStock {
  TreeStock trees;
  PropStock props;
};

/// Shapes the terrain and scatters the species over it. The same scene always gives the same world, and a stand's
/// density and mix move no tree away from it. `World::textures` is left empty.
/// The instances begin with the `treeCount` trees of the square, followed by the distant ones.
World buildWorld(const Scene& scene, TreeStock stock, PropStock props = {});

/// The same, for models that take long to make: they are asked for only once the scene is known to be within its
/// limits.
World buildWorld(const Scene& scene, const std::function<WorldStock()>& makeStock);

}  // namespace sylva
