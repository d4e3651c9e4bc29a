#pragma once

#include "world/terrain.h"

namespace sylva {

/// Adds a model and an instance for each tile of `world.ground`, and of the land that reaches `distance` beyond it.
/// Each tile has a skirt deep enough to hide the crack between any of its levels and any of its neighbours'.
void addTerrainTiles(World& world, const Landform& land, float distance);

}  // namespace sylva
