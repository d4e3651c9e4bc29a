#pragma once

#include "foliage/tree_model.h"

namespace sylva {

namespace bake {
class TreeSampler;
}

/// Bakes the finest level into an impostor `textureSize` square, and adds its level, material and texture as the last
/// of each. Levels that stray about as far, or leave it no room, are dropped. A tree with no size is left as it is.
void addImpostor(TreeModel& tree, int textureSize);

/// The same, for a caller who has been sampling the tree already.
void addImpostor(TreeModel& tree, int textureSize, bake::TreeSampler& sampler);

}  // namespace sylva
