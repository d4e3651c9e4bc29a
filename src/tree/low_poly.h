#pragma once

#include <vector>

#include "tree/detail.h"
#include "tree/options.h"
#include "tree/skeleton.h"

namespace sylva {

/// See `TreeGenerator::lowPolyLevels`.
std::vector<TreeLevel> meshLowPoly(const Skeleton& skeleton, const TreeOptions& options);

}  // namespace sylva
