#pragma once

#include "render/context.h"

namespace sylva::render {

/// Traces the probes now, and returns the textures that `probes.glsl` reads. They belong to the context's graph.
gpu::Bindings bakeProbes(const Context& context, const World& world);

}  // namespace sylva::render
