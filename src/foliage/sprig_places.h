#pragma once

#include <vector>

#include "core/mesh.h"

namespace sylva {

/// Where a card lies in its tree, and so where its sprig does.
struct SprigPlace {
  vec3 stalk;
  float width;
  /// A unit quaternion (x, y, z, w).
  vec4 rotation;
  /// The card's triangles, and one of its vertices, which has its pivots and its occlusion.
  uint32_t firstTriangle;
  uint32_t triangleCount;
  uint32_t vertex;

  [[nodiscard]] vec3 middle() const { return stalk + rotate(rotation, vec3(0, width / 2, 0)); }
};

/// Reads them from the cards' own UVs. Each card's triangles must follow each other, and share no vertex with
/// another's.
std::vector<SprigPlace> sprigPlacesOf(const Mesh& cards);

}  // namespace sylva
