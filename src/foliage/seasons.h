#pragma once

#include "core/season.h"
#include "foliage/cover.h"

// What the year does to the ground cover and the litter. A tree's own leaves are its sprig's affair.

namespace sylva {

/// The share of the litter that has not yet lost its colour.
inline constexpr Seasonal<float> kFreshlyFallen{{0, 0, 0.45F, 0.75F, 0.5F}};

vec3 fallenLeafColour(Season season, uint32_t seed);

/// Multiplies a kind's density.
float abundanceOf(CoverKind kind, Season season);

/// Recolours and lowers a plant's summer mesh.
void weatherCover(Mesh& mesh, CoverKind kind, Season season);

}  // namespace sylva
