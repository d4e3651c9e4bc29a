#pragma once

#include "foliage/tree_model.h"

namespace sylva {

/// Bakes the finest level into an impostor `textureSize` square, and adds its level, material and texture as the last
/// of each. Levels that stray as far as it does, or leave it no room, are dropped. A tree with no area is left as it
/// is.
void addImpostor(TreeModel& tree, int textureSize);

}  // namespace sylva
