#pragma once

#include "core/season.h"
#include "foliage/canvas.h"
#include "foliage/leaf.h"

namespace sylva {

/// A spray of twigs with life-size leaves or needles, in metres, to be drawn two-sided. It grows from the origin along
/// +Y, faces +Z, and fits the card from (-width / 2, 0) to (width / 2, width). The meshes have positions, normals, uvs
/// and colours. On each leaf and needle, U is 0 along the middle, and V runs from 0 at the base to 1 at the tip.
struct Sprig {
  float width = 0;
  Mesh wood;
  Mesh leaves;
  /// None for needles.
  const LeafShape* leafShape = nullptr;
  float leafRoughness = 0.6F;
  /// The needles have two pale stripes beneath.
  bool striped = false;
  /// `Material::sunShares` for the real leaves. They are fitted, so that they are as bright as their card.
  vec3 sunShares{1};

  /// Hinges the leaves' vertices that have no hinge yet.
  void hingeAt(const vec3& base, float freedom) { leaves.twigPivots.resize(leaves.positions.size(), {base, freedom}); }
};

/// Which of a species' sprigs to grow.
struct SprigOrder {
  /// As in `TextureName`.
  float cardSize = 0;
  int variant = 0;
  /// The texels across the picture that it is for. Leaves get fewer triangles where more would not show, and needles
  /// thinner than a texel are drawn as fewer, wider ones. The twigs and leaves stay where they are.
  int resolution = 1024;
  /// Above 0, it is to be drawn as it is and not painted, and may stray by this many metres.
  float error = 0;
  Season season = Season::Summer;
};

/// The finest detail that is wanted of a sprig, in metres.
struct Grain {
  float size;
  /// Its triangles are drawn in every frame, so each must earn its place.
  bool drawn;

  Grain(const SprigOrder& order, float cardWidth)
      : size(order.error > 0 ? order.error : cardWidth / static_cast<float>(order.resolution)),
        drawn(order.error > 0) {}

  /// Whether wood so thin is left out.
  [[nodiscard]] bool hides(float radius) const { return drawn && radius < size / 5; }
};

/// A card's width in metres, and the share of it that a sprig is to cover.
struct Card {
  float width;
  float coverage;
};

/// The card that was ordered, or `bare` for a card size of 0.
inline Card cardOf(const SprigOrder& order, const Card& bare) {
  return order.cardSize == 0 ? bare : Card{order.cardSize, 0.28F};
}

Sprig growOakSprig(const SprigOrder& order);
Sprig growAshSprig(const SprigOrder& order);
Sprig growAspenSprig(const SprigOrder& order);
Sprig growAutumnAspenSprig(const SprigOrder& order);
Sprig growBirchSprig(const SprigOrder& order);
Sprig growBeechSprig(const SprigOrder& order);

Sprig growPineSprig(const SprigOrder& order);
Sprig growSpruceSprig(const SprigOrder& order);
Sprig growFirSprig(const SprigOrder& order);

/// The card's picture of a sprig.
Canvas bakeSprig(const Sprig& sprig, int size);

}  // namespace sylva
