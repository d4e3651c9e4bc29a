#pragma once

#include "render/raster/raster.h"

namespace sylva::render {

/// Draws the shadow views that are due, and returns `shadowMaps`, in which the others stay as they were.
const gpu::Texture& addShadows(const Context& context, const TileQueue& queue, const gpu::Buffer& pyramid);

/// Returns `sunShares`. `inputs` are the G-buffer, the maps, the occlusions and the probes.
const gpu::Texture& addShadowFilter(const Context& context, const gpu::Bindings& inputs);

}  // namespace sylva::render
