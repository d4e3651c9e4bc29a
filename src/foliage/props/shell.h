#pragma once

#include <functional>
#include <vector>

#include "core/triangle_tree.h"
#include "foliage/model.h"

namespace sylva {

/// A surface being worked: all its materials in one mesh, and no normals yet. Vertices that differ only in their uv or
/// material have exactly the same position, and a triangle's three have one material.
struct Shell {
  struct Vertex {
    vec3 position{0};
    vec2 uv{0};
    vec3 colour{1};
    uint32_t material = 0;
  };

  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;

  [[nodiscard]] size_t triangleCount() const { return indices.size() / 3; }
  [[nodiscard]] Triangle triangle(size_t index) const;
  [[nodiscard]] std::vector<Triangle> triangles() const;
  /// For each vertex, a number that it shares with just those at the same position.
  [[nodiscard]] std::vector<uint32_t> places() const;

  void append(const Shell& other);
  /// Merges equal vertices, and drops unused ones and triangles with two corners in one place.
  void tidy();
  /// Splits triangles along the line where `field` is 0, so that a feature there has a clean edge on a coarse mesh.
  void slice(const std::function<float(const Vertex&)>& field);
};

Shell shellOf(const std::vector<ModelPart>& parts);

/// A part for each material, shaded smooth except across sharp edges.
std::vector<ModelPart> partsOf(const Shell& shell);

/// Smooth noise in space, mostly within -0.5..0.5, with features one unit across.
float solidNoise(const vec3& point, uint32_t seed);

}  // namespace sylva
