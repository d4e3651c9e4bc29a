#pragma once

#include "foliage/canvas.h"
#include "foliage/leaf.h"

namespace sylva {

/// A twig with its leaves or needles, to be drawn two-sided. It grows from the origin along +Y, faces +Z, and fits the
/// card from (-0.5, 0) to (0.5, 1). The meshes have positions, normals, uvs and colours.
struct Sprig {
  Mesh wood;
  Mesh leaves;
  /// None for needles.
  const LeafShape* leafShape = nullptr;
  float leafRoughness = 0.5F;
};

Sprig growOakSprig();
Sprig growAshSprig();
Sprig growAspenSprig();
Sprig growAutumnAspenSprig();
Sprig growBirchSprig();
Sprig growBeechSprig();

Sprig growPineSprig();
Sprig growSpruceSprig();
Sprig growFirSprig();

/// Bends a sprig a little, so that no twig is ruler-straight, and scales it about its foot to just fit the card.
void fitToCard(Sprig& sprig);

/// The card's picture of a sprig.
Canvas bakeSprig(const Sprig& sprig, int size);

/// A shoot that leaves `start` along `heading` and bends by about `bend` of its length.
Curve shootFrom(const vec3& start, const vec3& heading, float length, const vec3& bend);

/// `heading` turned anticlockwise in the plane of the card.
vec3 turned(const vec3& heading, float angle);

}  // namespace sylva
