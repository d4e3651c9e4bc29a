#pragma once

#include <array>
#include <vector>

#include "foliage/shapes.h"

namespace sylva {

inline constexpr std::array<vec3, 3> kGrassColours{
    {{0.052F, 0.1F, 0.03F}, {0.08F, 0.135F, 0.032F}, {0.125F, 0.165F, 0.042F}}};
inline constexpr std::array<vec3, 2> kStrawColours{{{0.17F, 0.155F, 0.085F}, {0.3F, 0.255F, 0.165F}}};

/// A blade of a plant. Blades that share a foot and a phase sway as one.
struct PlantPart {
  Blade blade;
  vec3 foot{0};
  float phase = 0;
};

/// A plant drawn with fewer and fewer blades, with Y up. `growCover` sets the widths and colours of the coarser levels.
struct Plant {
  std::vector<std::vector<PlantPart>> levels;
  /// The distance from its foot at which a part sways fully.
  float reach = 1;
  /// The occlusion at the ground, and the height at which there is none.
  float groundOcclusion = 0.3F;
  float shadeHeight = 0.3F;
  /// How much of the variation in colour each coarser level loses.
  float blending = 0.16F;
  /// How many levels after the first keep every leaf, and lose only some of its outline.
  int wholeLevels = 1;
};

// `variant` is below `kCoverVariants`, and picks the species or the habit.
Plant growGrass(Random& random, int variant);
Plant growFern(Random& random, int variant);
Plant growHerbs(Random& random, int variant);
Plant growFlowers(Random& random, int variant);
Plant growReeds(Random& random, int variant);
Plant growTussocks(Random& random, int variant);

}  // namespace sylva
