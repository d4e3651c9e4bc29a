#pragma once

#include "cli/arguments.h"
#include "core/image.h"

namespace sylva {

void runRender(const RenderArguments& arguments);

/// One tree on a lawn. Errors name `source`.
Image<Rgba8> renderPortrait(const TreeOptions& options, ivec2 size, const std::string& source);

}  // namespace sylva
