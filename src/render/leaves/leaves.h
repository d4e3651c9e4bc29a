#pragma once

#include "render/context.h"

namespace sylva::render {

/// Fills the instances of the sprigs that take the place of the cards about the camera.
void addRealLeaves(const Context& context);

}  // namespace sylva::render
