#pragma once

#include "core/mesh.h"

namespace sylva {

/// A mesh with a tree's streams, all zero. Each is allocated once, at its size.
inline Mesh blankMesh(size_t vertices, size_t triangles) {
  // With the value spelt out the fill is vectorised; `resize` copies the first element into each of the others.
  return {.positions = std::vector(vertices, vec3(0)),
          .normals = std::vector(vertices, vec3(0)),
          .uvs = std::vector(vertices, vec2(0)),
          .sway = std::vector(vertices, vec4(0)),
          .indices = std::vector<uint32_t>(3 * triangles)};
}

}  // namespace sylva
