#pragma once

#include "foliage/props/shell.h"

namespace sylva {

// Things made of limbs. Their materials are `WoodFace`s.
Shell shapeLog(uint32_t seed);
/// Even seeds are sawn, and odd ones broken.
Shell shapeStump(uint32_t seed);
Shell shapeRoots(uint32_t seed);
/// Odd seeds have three trunks, and even ones two.
Shell shapeBridge(float length, float radius, uint32_t seed);

}  // namespace sylva
