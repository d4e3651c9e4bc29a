#pragma once

#include "render/probes/grid.h"
#include "world/settings.h"
#include "world/world.h"

namespace sylva::render {

struct ProbePlan {
  shading::ProbeGrid grid;
  /// The greatest `ProbeGrid::firstTile`. The least is the grid's own, and they differ where it follows the camera.
  ivec2 lastFirstTile;
};

/// The tiles round the trees of the ground's square, or round the settings' box. If they are too many, `spacing` grows
/// a little, or else they follow the camera.
ProbePlan layOutProbes(const World& world, const ProbeSettings& settings, float spacing);

}  // namespace sylva::render
