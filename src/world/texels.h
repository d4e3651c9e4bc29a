#pragma once

#include "foliage/texture.h"
#include "world/shading/maps.h"

// The finest level of a packed texture, as the GPU reads it. V runs down the picture.

namespace sylva {

/// The nearest texel; the picture repeats.
shading::Maps mapsAt(const PackedTexture& texture, vec2 uv);

/// Bilinear, and clamped to the edge.
float cutoutAt(const PackedTexture& texture, vec2 uv);

}  // namespace sylva
