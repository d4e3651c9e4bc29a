#pragma once

#include "foliage/texture.h"

namespace sylva {

/// `paintTexture`, through the cache.
TextureSet loadPainted(const TextureName& name, int size);

/// `paintTexture` then `packTexture`, through the cache.
PackedTexture loadPacked(const TextureName& name, int size);

}  // namespace sylva
