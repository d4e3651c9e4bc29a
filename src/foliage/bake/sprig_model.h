#pragma once

#include "foliage/tree_model.h"

namespace sylva {

/// The sprig of a card's picture as a model, with no textures. From all sides together, each of its levels hides as
/// much as the card does.
TreeModel bakeSprigModel(const TextureName& name);

}  // namespace sylva
