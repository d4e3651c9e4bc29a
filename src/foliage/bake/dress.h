#pragma once

#include <array>

#include "foliage/bake/bake_tree.h"

namespace sylva::bake {

/// Indices into a tree's materials.
struct TreeMaterials {
  uint32_t bark = 0;
  /// For the first and the second card of a pair. They are the same where there is one sprig.
  std::array<uint32_t, 2> leaves{};
  uint32_t trellis = 0;
};

/// Gives a tree its materials and copies of the pictures that they wear.
TreeMaterials dress(TreeModel& tree, const TreeOptions& options, const TreeSurfaces& surfaces);

/// Adds a part, unless it is empty.
void addPart(ModelLevel& level, Mesh mesh, uint32_t material);

}  // namespace sylva::bake
