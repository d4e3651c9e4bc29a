#pragma once

#include "world/terrain.h"

namespace sylva {

/// Adds a model and an instance for each tile of `world.ground`, and of the land that reaches `distance` beyond it.
/// Each tile has a skirt deep enough to hide the crack between any of its levels and any of its neighbours'.
void addTerrainTiles(World& world, const Landform& land, float distance);

/// One of a tile's levels. The frame needs none, since it reads the heights itself.
Mesh meshTile(const Ground& ground, const GroundTile& tile, int level);

/// The same with no heights: x and z count samples from its first, and y is 0, or -1 on the skirt's hem.
Mesh levelTile(int level);

}  // namespace sylva
