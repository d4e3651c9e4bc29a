#pragma once

#include <cstdint>
#include <span>

#include "tree/detail.h"
#include "tree/scratch.h"
#include "tree/skeleton.h"

namespace sylva {

/// Bounds the search for a longer section, whose cost grows with the square of its rings.
inline constexpr uint32_t kMaxRingStride = 64;

/// What a level of detail keeps of one branch.
struct BarkTube {
  uint32_t branch = 0;
  uint32_t sides = 0;
  /// A range of `BarkPlan::rings`.
  uint32_t firstRing = 0;
  uint32_t ringCount = 0;

  [[nodiscard]] size_t triangleCount() const { return size_t{2} * sides * (ringCount - 1); }
  /// A ring has its first vertex twice, for the picture's seam.
  [[nodiscard]] size_t vertexCount() const { return size_t{sides + 1} * ringCount; }
};

/// What a level of detail keeps of the branches, in the skeleton's order.
struct BarkPlan {
  Scratch<BarkTube> tubes;
  /// Each ring's number within its branch.
  Scratch<uint32_t> rings;
  /// How far the tubes stray from full detail, in the skeleton's units.
  double error = 0;

  [[nodiscard]] size_t triangleCount() const;
};

/// `scale` is metres for each of the skeleton's units.
BarkPlan planBark(const Skeleton& skeleton, const MeshDetail& detail, double scale);

/// The sides of a branch at Ez Tree's `sideFactor`.
uint32_t sidesOf(const Branch& branch, double sideFactor = 1);

/// The radius that a polygon lacks at the middle of a side, for a radius of 1.
double sagitta(double sides);

/// A polygon's width, averaged over all views, is its perimeter over pi. This is in proportion to it.
double meanWidth(uint32_t sides);

/// A branch's claim on a budget of triangles. One that is left out strays by the side of a square that covers as much.
struct Showing {
  uint32_t parent = 0;
  /// The area that it covers from the side.
  double silhouette = 0;
  size_t triangles = 0;
  bool kept = true;
};

/// Keeps the first, and then the branches that cover most, with all that carry them.
void keepMostVisible(std::span<Showing> branches, size_t maxTriangles);

}  // namespace sylva
