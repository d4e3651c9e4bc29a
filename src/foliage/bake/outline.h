#pragma once

#include <span>
#include <vector>

#include "core/image.h"
#include "core/mesh.h"

namespace sylva::bake {

/// A convex polygon in the unit square, anticlockwise with V up.
using Outline = std::vector<vec2>;

float areaOf(const Outline& outline);

struct Outlines {
  /// Of 4 corners.
  Outline coarse;
  /// Of 6 corners where that saves enough area to pay for two more triangles, otherwise of 4.
  Outline fine;
};

/// Small outlines round the texels of a square picture that are not 0. An outline cuts off such a texel only where that
/// saves `worth` texels of area.
Outlines findOutlines(const Image<uint8_t>& mask, float worth);

/// Adds card number `card` of `cards` (see `TreeLevel::leaves`) to `mesh`, cut to an outline. Its `sway.y` rises from
/// 0.75 at the stalk to 1 at the tip.
void addCutCard(const Mesh& cards, size_t card, std::span<const vec2> outline, bool mirrored, Mesh& mesh);

/// A card's `sway.y`, at a height on it from 0 to 1.
inline float flutterAt(float v) { return 0.75F + 0.25F * v; }

}  // namespace sylva::bake
