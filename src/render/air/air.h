#pragma once

#include "render/context.h"

namespace sylva::render {

/// Returns `summedAir`, which is a single unused cell if the air is not `volumetric`. `inputs` are the shadow maps and
/// the probes.
const gpu::Texture& addAir(const Context& context, const gpu::Bindings& inputs, bool volumetric);

}  // namespace sylva::render
