#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// Returns each pixel's linear radiance, times the exposure.
const gpu::Texture& addLight(const Context& context, const GBuffer& gbuffer, const gpu::Texture& shadowMaps,
                             const gpu::Bindings& probes);

}  // namespace sylva::render
