#pragma once

#include "render/context.h"

namespace sylva::render {

/// Returns what `soft_light.glsl` reads. `inputs` are the G-buffer, the occlusions and the probes.
gpu::Bindings addSoftLight(const Context& context, const gpu::Bindings& inputs);

/// Returns `lit`: each pixel's radiance, in clear air, times `kRadianceScale`, or the part of the lighting that the
/// view asks for. `inputs` are what all the passes before it make.
const gpu::Texture& addLight(const Context& context, const gpu::Bindings& inputs);

}  // namespace sylva::render
