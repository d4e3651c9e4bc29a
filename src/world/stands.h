#pragma once

#include <vector>

#include "world/species.h"
#include "world/survey.h"
#include "world/trunks.h"

namespace sylva {

struct PlantedTree {
  Instance instance;
  const TreeShape* shape;
};

/// The scene's single trees, then those of its stands. They point into `species`.
std::vector<PlantedTree> plantTrees(const Scene& scene, const std::vector<GrownSpecies>& species, const Landform& land,
                                    const Survey& survey);

/// The discs of `Scene::felled`.
Trunks felledGround(const Scene& scene);

}  // namespace sylva
