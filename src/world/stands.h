#pragma once

#include <vector>

#include "world/species.h"
#include "world/survey.h"
#include "world/trunks.h"

namespace sylva {

/// The most that a scene may ask for on its terrain.
inline constexpr size_t kMaxTrees = 15'000'000;

struct PlantedTree {
  Instance instance;
  const TreeShape* shape;
};

/// An `Error` if the scene asks for more than `kMaxTrees`. It needs no model.
void checkTreeCount(const Scene& scene, const Landform& land, const Survey& survey);

/// The scene's single trees, then those of its stands. They point into `species`.
std::vector<PlantedTree> plantTrees(const Scene& scene, const std::vector<GrownSpecies>& species, const Landform& land,
                                    const Survey& survey);

/// The discs of `Scene::felled`.
Trunks felledGround(const Scene& scene);

}  // namespace sylva
