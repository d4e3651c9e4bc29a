#pragma once

#include "tree/options.h"
#include "tree/skeleton.h"

namespace sylva {

/// Gives a grown skeleton what every level of detail shares: wind weights and phases, the bark's wraps and
/// continuous V, the leaves' occlusion and the tree's height. In production it evens out the leaves' sizes. It draws no
/// random number.
void addVertexData(const TreeOptions& options, Skeleton& skeleton);

/// The root of the mean of the leaves' squared sizes, or 0 without leaves.
double meanCardSize(const std::vector<Leaf>& leaves);

/// The bark's `Mesh::sway`, given `Branch::at` for the place, and its share of the tree's height.
inline vec4 barkSway(const Branch& branch, const vec3& data, double rise) {
  return {data.x, branch.level / 4.0F, data.y, glm::mix(0.6, 1.0, std::clamp(rise, 0.0, 1.0))};
}

}  // namespace sylva
