#pragma once

#include <array>
#include <vector>

#include "core/mesh.h"
#include "foliage/canvas.h"

namespace sylva::bake {

/// Where the leaves are on a card, in its UVs.
struct SprigShape {
  vec2 centre{0.5F};
  vec2 variance{0};
  float coverage = 0;
};

SprigShape shapeOf(const Canvas& sprig);

/// A card through the middle of a clump. The axes are one standard deviation of the clump's leaves long, and it is
/// flattened onto the card along `depth`. Measured in the three axes, every clump is a ball.
struct ClumpCard {
  vec3 across;
  vec3 up;
  vec3 depth;
};

/// Neighbouring cards that one crossed pair stands for.
struct Clump {
  /// Numbers of cards. The first is nearest the centre.
  std::vector<uint32_t> members;
  vec3 centre{0};
  /// Of the leaves themselves, in square metres.
  float area = 0;
  float occlusion = 0;
  /// Both face out of the crown, and have the twigs growing up them.
  std::array<ClumpCard, 2> cards;
};

/// Divides cards (see `TreeLevel::leaves`) into compact clumps at most about `side` metres long. Neighbours are next to
/// each other.
std::vector<Clump> findClumps(const Mesh& cards, const SprigShape& shape, const vec3& crownCentre, float side);

}  // namespace sylva::bake
