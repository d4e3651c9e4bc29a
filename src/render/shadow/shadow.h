#pragma once

#include "render/raster/raster.h"

namespace sylva::render {

struct Shadows {
  /// `shadowMaps`.
  const gpu::Texture* maps;
  const gpu::Buffer* cullState;
};

/// Draws the shadow views that are due. The others stay as they were.
Shadows addShadows(const Context& context, const TileQueue& queue, const gpu::Buffer& pyramid);

/// Returns `sunShares`. `inputs` are the G-buffer, the maps, the occlusions and the probes.
const gpu::Texture& addShadowFilter(const Context& context, const gpu::Bindings& inputs);

}  // namespace sylva::render
