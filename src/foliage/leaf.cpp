#include "foliage/leaf.h"

#include <algorithm>

#include "foliage/patterns.h"

namespace sylva {
namespace {

float halfWidthAt(const LeafShape& shape, float t) {
  const bool belowWidest = t < shape.widest;
  const float fromWidest = (t - shape.widest) / (belowWidest ? shape.widest : 1 - shape.widest);
  return shape.halfWidth *
         std::pow(std::max(1 - fromWidest * fromWidest, 0.0F), belowWidest ? shape.basePower : shape.tipPower);
}

/// The share of the width that lobes and teeth leave.
float marginAt(const LeafShape& shape, float t, float side, int row) {
  const float fromLobe = 2 * std::abs(glm::fract(shading::veinPhase(static_cast<float>(shape.veins), t, side)) - 0.5F);
  const float sinus = 0.3F * fromLobe * fromLobe + 0.7F * glm::smoothstep(0.55F, 1.0F, fromLobe);
  const float notch = std::abs(std::sin(kPi * row / shape.toothRows));
  return (1 - shape.lobeDepth * sinus * (1 - 0.5F * t * t * t)) * (1 - shape.toothDepth * notch * notch);
}

}  // namespace

void addLeaf(Mesh& mesh, const LeafShape& shape, const Lamina& leaf, Random& random) {
  const float length = glm::length(leaf.midrib);
  const vec3 along = leaf.midrib / length;
  const vec3 across = glm::normalize(glm::cross(along, leaf.facing));
  const vec3 up = glm::cross(across, along);
  const float fold = leaf.crumple * random.between(0.05F, 0.5F);
  const float roll = leaf.crumple * random.between(-1.1F, 0.2F);
  const float curl = leaf.crumple * random.between(-0.35F, 0.08F);
  const float twist = leaf.crumple * random.between(-0.5F, 0.5F);
  const float bow = random.between(-0.14F, 0.14F);
  const float wavePhase = random.between(0, 2 * kPi);
  const float breadth = random.between(0.88F, 1.1F);

  const auto waveAt = [&](float t, float side) { return std::sin(11 * t + wavePhase * (2 + side)); };
  const auto addPoint = [&](float t, float side, float out) {
    const float y = t + shape.sweep * glm::smoothstep(-0.1F, 0.35F, t) * (1 - 0.85F * t * t * t) * out;
    const float z = (fold + twist * side * (y - 0.4F)) * out +
                    (roll + 0.3F * leaf.crumple * waveAt(t, side)) * out * out + curl * y * (y - 0.6F);
    addVertex(mesh, leaf.base + length * (across * (side * out + bow * y * y) + along * y + up * z),
              up * (1e-6F * length * length), leaf.colour, {side * out, t});
  };

  const size_t firstVertex = mesh.positions.size();
  const size_t firstIndex = mesh.indices.size();
  if (leaf.mesh == LeafMesh::Kite) {
    const float out = 1.25F * shape.halfWidth * breadth;
    addPoint(shape.widest, -1, out);
    addPoint(0, 1, 0);
    addPoint(1, 1, 0);
    addPoint(shape.widest, 1, out);
    for (const uint32_t corner : {0, 1, 2, 1, 3, 2}) mesh.indices.push_back(firstVertex + corner);
    return smoothNormals(mesh, firstVertex, firstIndex);
  }
  const int rows = std::max(static_cast<int>(shape.rows * leaf.detail), 6);
  // The midrib is doubled, so that the fold stays a crease.
  const int columns = rows < 14 || leaf.mesh == LeafMesh::Folded ? 2 : rows < 30 ? 3 : 4;
  for (const float side : {-1.0F, 1.0F}) {
    for (int row = 0; row < rows; ++row) {
      // Rows crowd towards the ends, where a round outline turns fastest.
      const float even = row / (rows - 1.0F);
      const float t = glm::mix(even, glm::smoothstep(0.0F, 1.0F, even), 0.4F);
      const float edge = halfWidthAt(shape, t) * marginAt(shape, t, side, row) * breadth *
                         (1 + 0.3F * shape.lobeDepth * waveAt(t, side));
      for (int column = 0; column < columns; ++column) {
        addPoint(t, side, edge * (side > 0 ? column : columns - 1 - column) / (columns - 1));
      }
    }
    joinGrid(mesh, rows, columns);
  }
  smoothNormals(mesh, firstVertex, firstIndex);
}

float fullnessOf(const LeafShape& shape) {
  float halfArea = 0;
  for (int row = 0; row < shape.rows; ++row) {
    const float t = (row + 0.5F) / shape.rows;
    halfArea += halfWidthAt(shape, t) * marginAt(shape, t, 1, row) / shape.rows;
  }
  return halfArea / (shape.halfWidth * kPi / 4);
}

shading::LeafSkin skinOf(const LeafShape& shape, float roughness) {
  // Where no lobe holds a vein's end, it curves on towards the tip.
  return {roughness, static_cast<float>(shape.veins), std::max(0.5F - shape.lobeDepth, 0.0F), shape.halfWidth,
          shape.pleat};
}

shading::Venation venationAt(const LeafShape& shape, vec2 uv, bool net) {
  shading::Venation venation = shading::venationAt(skinOf(shape, 1), uv);
  if (net) {
    const Cell cell = cellAt(vec2(uv.x, uv.y + shape.sweep * std::abs(uv.x)), {20, 20}, 1);
    venation.vein = std::max(venation.vein, 0.22F * fade(0, 0.006F, cell.border));
    venation.slope += 0.2F * cell.offset.y;
  }
  return venation;
}

}  // namespace sylva
