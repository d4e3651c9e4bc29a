#pragma once

#include "render/layout.h"
#include "world/world.h"

namespace sylva::render {

/// A window for each of the world's rules, with slots counted from 0. Each reaches `reachFactor` times as far as its
/// plan says, or less if they would have too many slots together.
std::vector<shading::CoverWindow> layOutCover(const World& world, float reachFactor);

inline uint32_t slotCount(const shading::CoverWindow& window) { return window.cells.x * window.cells.y; }

}  // namespace sylva::render
