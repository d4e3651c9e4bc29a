#pragma once

#include "tree/bark_plan.h"
#include "tree/options.h"

namespace sylva {

struct TubeStyle {
  /// Makes up for the width that fewer sides and twisted sections lose, which Ez Tree does not.
  bool keepWidth = false;
  bool pivots = false;
};

/// Ez Tree's bark: the plan's tubes in order, open at both ends, ring after ring.
Mesh meshTubes(const Skeleton& skeleton, const TreeOptions& options, const BarkPlan& plan, TubeStyle style);

}  // namespace sylva
