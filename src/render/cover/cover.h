#pragma once

#include "render/context.h"

namespace sylva::render {

/// Fills the instances of the ground cover about the camera.
void addSowing(const Context& context, const World& world);

}  // namespace sylva::render
