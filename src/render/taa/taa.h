#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// Returns the antialiased picture at `RenderOptions::blendedSize`, bound as `blended`.
gpu::Binding addTaa(const Context& context, const GBuffer& gbuffer, const gpu::Texture& focused,
                    const gpu::Buffer& meter);

}  // namespace sylva::render
