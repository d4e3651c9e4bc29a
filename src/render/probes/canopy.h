#pragma once

#include <vector>

#include "render/probes/grid.h"
#include "world/settings.h"
#include "world/world.h"

namespace sylva::render {

/// The tiles round the trees of the ground's square, or round the settings' box. `spacing` grows if they are too many.
shading::ProbeGrid layOutProbes(const World& world, const ProbeSettings& settings, float spacing);

/// Trees and ground cover as a cloud, in the cells of `grid.h`. They are stored along x, then along z, then upwards.
struct Canopy {
  ivec3 size;
  /// The ground's heights across the grid, whose outermost samples lie on its edges.
  Image<float> ground;
  /// Two half floats: the optical depth of a metre, travelling level and upright.
  std::vector<uint32_t> extinctions;
  /// The square root of the share of the stopped light that is scattered.
  std::vector<Rgba8> albedos;
};

Canopy buildCanopy(const World& world, const shading::ProbeGrid& grid);

}  // namespace sylva::render
