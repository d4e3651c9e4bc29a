#pragma once

#include "foliage/canvas.h"

namespace sylva {

/// The width in metres of one repeat of stone.
inline constexpr float kStoneTileSize = 1.5F;

/// How far from the middle of its picture the end grain reaches, as a share of the width.
inline constexpr float kEndGrainRadius = 0.46F;

Canvas paintStone(int size);

/// Weathered wood without its bark, laid out as bark is.
Canvas paintDeadwood(int size);

/// One sawn end, with its bark at the rim.
Canvas paintEndGrain(int size);

}  // namespace sylva
