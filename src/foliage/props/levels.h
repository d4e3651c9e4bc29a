#pragma once

#include "foliage/model.h"

namespace sylva {

/// Adds levels after a model's first, in place of any it has. Each has about a quarter of the triangles of the one
/// before, and the last has at most `coarsest` and is drawn in under the true surface. The meshes may have seams, holes
/// and split vertices. A model that is already that coarse gains none.
void addCoarserLevels(Model& model, size_t coarsest = 300);

}  // namespace sylva
