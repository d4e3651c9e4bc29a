#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// Returns the antialiased picture, bound as `blended`.
gpu::Binding addTaa(const Context& context, const GBuffer& gbuffer, const gpu::Texture& lit);

}  // namespace sylva::render
