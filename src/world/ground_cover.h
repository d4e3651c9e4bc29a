#pragma once

#include "world/forest_floor.h"

namespace sylva {

/// Adds the models and instances of the scene's grass, ferns and herbs to `world`.
void addGroundCover(World& world, const Scene& scene, const ForestFloor& floor);

}  // namespace sylva
