#pragma once

#include "core/shading/leaf.h"
#include "foliage/shapes.h"

namespace sylva {

/// A species' leaf. Lengths are shares of the midrib's.
struct LeafShape {
  float halfWidth = 0.3F;
  /// Where along the midrib it is widest.
  float widest = 0.45F;
  /// How each end narrows: 0.5 is round, 1 a point, and more a drawn-out point.
  float basePower = 0.7F;
  float tipPower = 1;
  /// Pairs of side veins, and how far they run forward for each step outward.
  int veins = 7;
  float sweep = 0.7F;
  /// How much of the width is cut away between one vein and the next, and between teeth.
  float lobeDepth = 0;
  float toothDepth = 0;
  /// The rows from one tooth to the next: 2 for a saw, and more for a wavy edge.
  int toothRows = 2;
  /// The slope of the quilting between the veins.
  float pleat = 0.2F;
  /// Rows of vertices along the midrib that its lobes and teeth need.
  int rows = 44;
};

inline constexpr LeafShape kOakLeaf{.halfWidth = 0.33F,
                                    .widest = 0.58F,
                                    .basePower = 0.9F,
                                    .tipPower = 0.55F,
                                    .veins = 4,
                                    .sweep = 0.36F,
                                    .lobeDepth = 0.47F,
                                    .pleat = 0.14F,
                                    .rows = 90};
inline constexpr LeafShape kAshLeaflet{.halfWidth = 0.19F,
                                       .widest = 0.38F,
                                       .basePower = 0.8F,
                                       .tipPower = 1.25F,
                                       .veins = 9,
                                       .sweep = 0.8F,
                                       .toothDepth = 0.1F,
                                       .rows = 30};
inline constexpr LeafShape kAspenLeaf{.halfWidth = 0.47F,
                                      .widest = 0.27F,
                                      .basePower = 0.5F,
                                      .tipPower = 1.15F,
                                      .veins = 4,
                                      .sweep = 0.45F,
                                      .toothDepth = 0.08F,
                                      .toothRows = 5,
                                      .pleat = 0.08F,
                                      .rows = 56};
inline constexpr LeafShape kBirchLeaf{.halfWidth = 0.36F,
                                      .widest = 0.18F,
                                      .basePower = 0.65F,
                                      .tipPower = 1.7F,
                                      .veins = 7,
                                      .sweep = 0.6F,
                                      .lobeDepth = 0.08F,
                                      .toothDepth = 0.11F};
inline constexpr LeafShape kBeechLeaf{.halfWidth = 0.31F,
                                      .widest = 0.32F,
                                      .basePower = 0.65F,
                                      .tipPower = 1.1F,
                                      .veins = 8,
                                      .sweep = 0.75F,
                                      .lobeDepth = 0.04F,
                                      .pleat = 0.2F};

enum class LeafMesh {
  Curved,  ///< Rolled across, as far as its detail allows.
  Folded,  ///< Straight from the midrib to each edge.
  Kite,    ///< Two triangles.
};

struct Lamina {
  vec3 base{0};
  /// From the base to the tip, before it curls.
  vec3 midrib{0, 1, 0};
  /// Roughly where its upper side faces.
  vec3 facing{0, 0, 1};
  vec3 colour{0};
  /// How much it folds, curls and waves: 1 for a living leaf, more for a dry one.
  float crumple = 1;
  /// The share of its shape's rows that it gets.
  float detail = 1;
  LeafMesh mesh = LeafMesh::Curved;
};

/// Appends a leaf. Its U is the signed distance from the midrib, and its V the place along it where the vein starts.
void addLeaf(Mesh& mesh, const LeafShape& shape, const Lamina& leaf, Random& random);

/// A leaf's area, as a share of that of the ellipse with its length and width.
float fullnessOf(const LeafShape& shape);

shading::LeafSkin skinOf(const LeafShape& shape, float roughness);

/// With `net`, there are fine veins between the side veins.
shading::Venation venationAt(const LeafShape& shape, vec2 uv, bool net);

}  // namespace sylva
