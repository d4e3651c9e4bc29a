#pragma once

#include "cli/arguments.h"
#include "core/image.h"

namespace sylva {

void runRender(const RenderArguments& arguments);

/// One tree on a lawn.
Image<Rgba8> renderPortrait(const TreeOptions& options, ivec2 size);

}  // namespace sylva
