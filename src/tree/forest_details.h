#pragma once

#include <functional>
#include <vector>

#include "tree/detail.h"
#include "tree/options.h"
#include "tree/skeleton.h"

namespace sylva {

/// See `TreeGenerator::forestDetails`.
std::vector<MeshDetail> planForestDetails(const Skeleton& skeleton, const TreeOptions& options,
                                          const std::function<size_t(const MeshDetail&)>& barkTriangles);

}  // namespace sylva
