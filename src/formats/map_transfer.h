#pragma once

#include <span>

#include "core/image.h"
#include "formats/uv_layout.h"

// A surface has one uv for all its maps. These repaint a map for the layout of another, its host.

namespace sylva {

/// Whether each texel of the host lies on only one place of the guest.
bool canHost(const UvLayout& host, const UvLayout& guest, std::span<const uint32_t> indices);

/// How many times the guest's picture repeats across the host's.
float repeatsAcross(const UvLayout& host, const UvLayout& guest, std::span<const uint32_t> indices);

/// The guest's picture as the host would hold it, `size` pixels square. A normal map's slopes are turned with it.
Image<Rgba8> transferred(const Image<Rgba8>& picture, bool isNormalMap, const UvLayout& host, const UvLayout& guest,
                         std::span<const uint32_t> indices, int size);

}  // namespace sylva
