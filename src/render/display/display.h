#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// Each returns the finished picture, in 8-bit sRGB.
const gpu::Texture& addTonemap(const Context& context, const gpu::Binding& blended, Tonemapper tonemapper);
const gpu::Texture& addBufferView(const Context& context, const GBuffer& gbuffer);

}  // namespace sylva::render
