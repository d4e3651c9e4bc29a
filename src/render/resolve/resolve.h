#pragma once

#include "render/raster/raster.h"

namespace sylva::render {

/// What is known of each pixel before it is lit. `gbuffer.glsl` gives the packing.
struct GBuffer {
  const gpu::Texture* ids;
  const gpu::Texture* depths;
  const gpu::Texture* motions;
  /// Those three, and the material's textures.
  gpu::Bindings bindings;
};

GBuffer addResolve(const Context& context, const Culled& seen, const RasterTargets& targets);

}  // namespace sylva::render
