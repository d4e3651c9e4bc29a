#pragma once

#include <vector>

#include "world/species.h"
#include "world/terrain.h"

namespace sylva {

/// The woods beyond the terrain's square: as close as a real wood beside it, then ever sparser and larger, and thinnest
/// where a nearer ridge hides them.
std::vector<Instance> plantDistantTrees(const Scene& scene, const std::vector<GrownSpecies>& species,
                                        const Landform& land);

}  // namespace sylva
