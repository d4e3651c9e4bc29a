#pragma once

#include "render/raster/raster.h"

namespace sylva::render {

/// Draws the water into a layer of its own, and shades it over the lit picture. Returns `waterLight` and `waterDepths`,
/// which is 0 where no water shows; in a world with none, they are one pixel. `inputs` are all that the passes before
/// it make.
gpu::Bindings addWater(const Context& context, const gpu::Bindings& inputs, const TileQueue& queue);

}  // namespace sylva::render
