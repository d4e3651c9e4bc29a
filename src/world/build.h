#pragma once

#include "world/props.h"

namespace sylva {

/// The most that a scene may put on its terrain. More is an `Error`.
inline constexpr size_t kMaxTrees = 12'000'000;

/// Shapes the terrain and scatters the species over it. The same scene always gives the same world, and a stand's
/// density and mix move no tree away from it. `World::textures` is left empty.
/// The instances begin with the `treeCount` trees of the square, followed by the distant ones.
World buildWorld(const Scene& scene, TreeStock stock, PropStock props = {});

}  // namespace sylva
