#pragma once

#include <vector>

#include "render/scene/meshlets.h"
#include "world/world.h"

namespace sylva::render {

/// A world's models cut into meshlets. Indices count through all the models' arrays, as if they were joined.
struct Geometry {
  std::vector<ModelArrays> arrays;
  std::vector<DrawnLevel> levels;
  std::vector<DrawnModel> models;
  /// Of each model: whether its coarsest level is an impostor and no more.
  std::vector<bool> hasImpostor;

  [[nodiscard]] const DrawnLevel& finest(uint32_t model) const { return levels[models[model].closeLevel]; }
  [[nodiscard]] const DrawnLevel& coarsest(uint32_t model) const {
    return levels[models[model].firstLevel + models[model].levelCount - 1];
  }
};

Geometry buildGeometry(const World& world);

}  // namespace sylva::render
