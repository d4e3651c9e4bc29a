#pragma once

#include "world/scene.h"

namespace sylva {

/// Reads the heightmap, the masks and the list of trees that a scene names, into it. A listed species that the scene
/// lacks is added, if a preset has its name, or that name and "Medium".
void readSceneFiles(Scene& scene, Warnings& warnings);

}  // namespace sylva
