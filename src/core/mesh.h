#pragma once

#include <cstdint>
#include <vector>

#include "core/vec.h"

namespace sylva {

/// The stiffness of a pivot that nothing turns about.
inline constexpr float kRigid = 1000;

/// An indexed triangle list, wound anticlockwise from the front. Every stream that is present has a value a vertex.
struct Mesh {
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  /// V runs up the picture, as in Ez Tree: an image's top row is at V = 1.
  std::vector<vec2> uvs;
  /// Wind weight (0 rooted, 1 a tip), level (branch level / 4; 0.75 to 1 for foliage), phase and ambient occlusion, all
  /// 0..1. Empty for what neither sways nor shades itself.
  std::vector<vec4> sway;
  /// What a vertex turns about in the wind: the base of its level-1 branch, and of its level-2 branch, each with a
  /// stiffness. That is the square root of the branch's length in metres, or `kRigid` where the vertex is on no such
  /// branch. A branch that goes on from its parent's tip counts as its parent. Both are empty or neither is.
  std::vector<vec4> branchPivots;
  std::vector<vec4> twigPivots;
  /// Linear albedo, which multiplies the material's. Empty for white.
  std::vector<vec3> colours;
  std::vector<uint32_t> indices;

  [[nodiscard]] size_t triangleCount() const { return indices.size() / 3; }
};

}  // namespace sylva
