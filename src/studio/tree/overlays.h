#pragma once

#include "studio/tree/sketch.h"
#include "studio/ui/viewport.h"

// Lines over the picture of a tree. Nothing hides them.

namespace sylva::studio {

/// It leaves out solid faces that look away.
void drawWireframe(const Viewport& view, const ModelLevel& level, std::span<const Material> materials);
void drawSkeleton(const Viewport& view, const Sketch& sketch);
void drawCapsule(const Viewport& view, const TrunkCapsule& trunk);
/// A person of 1.8 m, beside the trunk.
void drawFigure(const Viewport& view, const Sketch& sketch);

}  // namespace sylva::studio
