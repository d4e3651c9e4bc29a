#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// Returns `lit` with its depth of field.
const gpu::Texture& addDepthOfField(const Context& context, const GBuffer& gbuffer, const gpu::Texture& lit);

/// Writes the stops that `blended` asks for into `meter`.
void addMetering(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter);

/// Returns the grid of `local_exposure.h`.
const gpu::Texture& addLocalLight(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter);

/// Returns the spread light, at half of `blended`'s size.
const gpu::Texture& addGlow(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter,
                            GlowQuality quality);

}  // namespace sylva::render
