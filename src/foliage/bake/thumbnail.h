#pragma once

#include "foliage/tree_model.h"

namespace sylva {

/// A tree's finest level from the side, in sun and shade, on a clear ground. It is drawn on one core.
Image<Rgba8> drawThumbnail(const TreeModel& tree, ivec2 size);

}  // namespace sylva
