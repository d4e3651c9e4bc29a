#pragma once

#include <vector>

#include "foliage/tree_model.h"
#include "render/scene/meshlets.h"
#include "world/world.h"

namespace sylva::render {

/// One model, whose indices count from its own first.
struct BuiltModel {
  ModelArrays arrays;
  std::vector<DrawnLevel> levels;
  DrawnModel drawn{};

  [[nodiscard]] uint32_t meshletCount() const { return arrays.meshlets.size(); }
};

/// With looser meshlets than a world's.
BuiltModel buildQuickly(const TreeModel& tree);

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
