#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// Returns the display's encoded values, at `blended`'s size. `glow` may be null.
const gpu::Texture& addTonemap(const Context& context, const gpu::Binding& blended, const gpu::Buffer& meter,
                               const gpu::Texture& localLight, const gpu::Texture* glow, const Image<Rgba8>& lensDirt,
                               float dirtStrength);

/// Each returns the finished picture, in 8-bit sRGB.
const gpu::Texture& addFinish(const Context& context, const gpu::Texture& toned, const ColourTable& table);
const gpu::Texture& addBufferView(const Context& context, const GBuffer& gbuffer);

}  // namespace sylva::render
