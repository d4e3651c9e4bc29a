#pragma once

#include "core/noise.h"
#include "foliage/cover.h"

namespace sylva {

// The levels of things that lie still on y = 0. `variant` is below `kCoverVariants`.
std::vector<CoverLevel> growMoss(Random& random, int variant);
std::vector<CoverLevel> dropTwigs(Random& random, int variant);
std::vector<CoverLevel> dropCones(Random& random, int variant);
std::vector<CoverLevel> dropStones(Random& random, int variant);
std::vector<CoverLevel> dropLeaves(Random& random, int variant, Season season);

}  // namespace sylva
