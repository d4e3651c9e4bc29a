#pragma once

#include "render/context.h"

namespace sylva::render {

/// Returns `summedAir`, which is a single unused cell if the air is not `volumetric`. `inputs` are the shadow maps and
/// the probes.
const gpu::Texture& addAir(const Context& context, const gpu::Bindings& inputs, bool volumetric);

/// Changes `lit` and the depths in place. `inputs` are all that the passes before it make, the water's too.
void addLookThrough(const Context& context, const gpu::Bindings& inputs, bool volumetric);

}  // namespace sylva::render
