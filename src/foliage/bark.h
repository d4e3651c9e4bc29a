#pragma once

#include "foliage/canvas.h"

namespace sylva {

// Each species' bark at a point of its tile, with V up the trunk and heights in metres.
Texel oakBark(vec2 uv);
Texel ashBark(vec2 uv);
Texel pineBark(vec2 uv);
Texel spruceBark(vec2 uv);
Texel aspenBark(vec2 uv);
Texel birchBark(vec2 uv);
Texel beechBark(vec2 uv);
Texel firBark(vec2 uv);

}  // namespace sylva
