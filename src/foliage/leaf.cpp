#include "foliage/leaf.h"

#include <algorithm>

#include "foliage/patterns.h"

namespace sylva {
namespace {

/// Counts side veins along the midrib, with one at each half. The two sides alternate, and meet at the tip.
float veinPhase(const LeafShape& shape, float t, float side) {
  return t * (shape.veins + 0.45F) + (side > 0 ? 0.35F * (1 - t) : 0);
}

float halfWidthAt(const LeafShape& shape, float t) {
  const bool belowWidest = t < shape.widest;
  const float fromWidest = (t - shape.widest) / (belowWidest ? shape.widest : 1 - shape.widest);
  return shape.halfWidth *
         std::pow(std::max(1 - fromWidest * fromWidest, 0.0F), belowWidest ? shape.basePower : shape.tipPower);
}

/// The share of the width that lobes and teeth leave.
float marginAt(const LeafShape& shape, float t, float side, int row) {
  const float fromLobe = 2 * std::abs(glm::fract(veinPhase(shape, t, side)) - 0.5F);
  const float sinus = 0.3F * fromLobe * fromLobe + 0.7F * glm::smoothstep(0.55F, 1.0F, fromLobe);
  const float notch = std::abs(std::sin(kPi * row / shape.toothRows));
  return (1 - shape.lobeDepth * sinus * (1 - 0.5F * t * t * t)) * (1 - shape.toothDepth * notch * notch);
}

}  // namespace

void addLeaf(Mesh& mesh, const LeafShape& shape, const Leaf& leaf, Random& random) {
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

  const int rows = std::max(static_cast<int>(shape.rows * leaf.detail), 6);
  // The midrib is doubled, so that the fold stays a crease.
  const int columns = rows < 14 ? 2 : rows < 30 ? 3 : 4;
  const size_t firstVertex = mesh.positions.size();
  const size_t firstIndex = mesh.indices.size();
  for (const float side : {-1.0F, 1.0F}) {
    for (int row = 0; row < rows; ++row) {
      // Rows crowd towards the ends, where a round outline turns fastest.
      const float even = row / (rows - 1.0F);
      const float t = glm::mix(even, glm::smoothstep(0.0F, 1.0F, even), 0.4F);
      const float wave = std::sin(11 * t + wavePhase * (2 + side));
      const float edge =
          halfWidthAt(shape, t) * marginAt(shape, t, side, row) * breadth * (1 + 0.3F * shape.lobeDepth * wave);
      const float sweep = shape.sweep * glm::smoothstep(-0.1F, 0.35F, t) * (1 - 0.85F * t * t * t);
      for (int column = 0; column < columns; ++column) {
        const float out = edge * (side > 0 ? column : columns - 1 - column) / (columns - 1);
        const float y = t + sweep * out;
        const float z = (fold + twist * side * (y - 0.4F)) * out + (roll + 0.3F * leaf.crumple * wave) * out * out +
                        curl * y * (y - 0.6F);
        addVertex(mesh, leaf.base + length * (across * (side * out + bow * y * y) + along * y + up * z),
                  up * (1e-6F * length * length), leaf.colour, {side * out, t});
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

Venation venationAt(const LeafShape& shape, vec2 uv, bool net) {
  const float out = std::abs(uv.x);
  // Where no lobe holds a vein's end, it curves on towards the tip.
  const float arc = std::max(0.5F - shape.lobeDepth, 0.0F) * out * (0.6F + out);
  const float fromVein = glm::fract(veinPhase(shape, uv.y - arc, uv.x)) - 0.5F;
  const float midrib = 1 - glm::smoothstep(0.3F, 1.0F, out / glm::mix(0.02F, 0.007F, uv.y));
  const float sideVein = 1 - glm::smoothstep(0.002F, 0.013F, std::abs(fromVein) / shape.veins);
  Venation venation{std::max(midrib, sideVein * 0.8F * (1 - 0.6F * out / shape.halfWidth)),
                    shape.pleat * (glm::sign(fromVein) - 2 * fromVein)};
  if (net) {
    const Cell cell = cellAt(vec2(uv.x, uv.y + shape.sweep * out), {20, 20}, 1);
    venation.vein = std::max(venation.vein, 0.22F * fade(0, 0.006F, cell.border));
    venation.slope += 0.2F * cell.offset.y;
  }
  return venation;
}

}  // namespace sylva
