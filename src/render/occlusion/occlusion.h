#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// Returns `occlusions`: ambient occlusion, contact shadows and bent normals.
const gpu::Texture& addOcclusion(const Context& context, const GBuffer& gbuffer);

}  // namespace sylva::render
