#pragma once

#include "foliage/props/shell.h"

namespace sylva {

/// About 1 m across. Every third seed is water-worn.
Shell shapeBoulder(uint32_t seed);

/// Bedded rock 2 m along X and 1.5 m along Z, with a flat top near y = 1.2.
Shell shapeLedge(uint32_t seed);

}  // namespace sylva
