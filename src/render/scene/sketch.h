#pragma once

#include "foliage/tree_model.h"
#include "render/scene/drawn_scene.h"

namespace sylva::render {

/// As `Renderer::sketch`.
bool uploadSketch(const DrawnScene& scene, const World& world, const TreeModel& tree);

}  // namespace sylva::render
