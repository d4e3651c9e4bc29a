#pragma once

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
  /// The slope of the quilting between the veins.
  float pleat = 0.2F;
};

inline constexpr LeafShape kOakLeaf{0.34F, 0.6F, 0.85F, 0.5F, 5, 0.6F, 0.52F, 0, 0.16F};
inline constexpr LeafShape kAshLeaflet{0.2F, 0.42F, 0.8F, 1.25F, 9, 0.8F, 0, 0.1F, 0.2F};
inline constexpr LeafShape kAspenLeaf{0.5F, 0.33F, 0.5F, 0.9F, 5, 0.4F, 0, 0.05F, 0.08F};
inline constexpr LeafShape kBirchLeaf{0.38F, 0.2F, 0.65F, 1.6F, 7, 0.5F, 0.08F, 0.13F, 0.2F};
inline constexpr LeafShape kBeechLeaf{0.32F, 0.4F, 0.65F, 1.0F, 8, 0.7F, 0.04F, 0, 0.3F};

struct Leaf {
  vec3 base{0};
  /// From the base to the tip, before it curls.
  vec3 midrib{0, 1, 0};
  /// Roughly where its upper side faces.
  vec3 facing{0, 0, 1};
  vec3 colour{0};
  /// How much it folds, curls and waves: 1 for a living leaf, more for a dry one.
  float crumple = 1;
  /// Rows of vertices along the midrib; teeth need about 40.
  int rows = 44;
};

/// Appends a leaf. Its U is the signed distance from the midrib, and its V the place along it where the vein starts.
void addLeaf(Mesh& mesh, const LeafShape& shape, const Leaf& leaf, Random& random);

struct Venation {
  /// 1 on a vein and 0 between them.
  float vein;
  /// Of the quilting, towards the tip.
  float slope;
};

Venation venationAt(const LeafShape& shape, vec2 uv);

}  // namespace sylva
