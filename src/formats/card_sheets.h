#pragma once

#include "foliage/tree_model.h"

// Engines draw a material at a time, so a file gives a level's leaves one, with their pictures side by side.

namespace sylva {

/// Joins the two leaf parts of each level that differ in nothing but their square textures.
void joinCards(TreeModel& tree);

/// Undoes `joinCards`: a leaf texture twice as wide as it is high becomes two.
void splitCards(TreeModel& tree);

}  // namespace sylva
