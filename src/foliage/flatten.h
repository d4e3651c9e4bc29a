#pragma once

#include <span>

#include "foliage/canvas.h"
#include "foliage/leaf.h"

namespace sylva {

/// A mesh with normals and colours, and what it is made of.
struct Layer {
  const Mesh* mesh = nullptr;
  float roughness = 0.85F;
  /// Of a single sheet. What lies behind it takes from this.
  float translucency = 0;
  /// For a mesh of `addLeaf`'s leaves, which get veins and a paler underside.
  const LeafShape* leaf = nullptr;
  /// How much its colour is mottled, 0..1.
  float mottle = 0;
  /// For needles whose U runs from -1 to 1 across them, and which have two pale stripes beneath.
  bool striped = false;
};

/// The square of the XY plane that a canvas shows, seen from +Z, in metres.
struct Window {
  vec2 bottomLeft{0};
  float width = 1;
  /// What leaves by one edge comes back by the other.
  bool tiles = false;
};

/// Draws two-sided meshes, antialiased, wherever they stand above the canvas or the canvas is clear.
void flatten(Canvas& canvas, std::span<const Layer> layers, const Window& window);

}  // namespace sylva
