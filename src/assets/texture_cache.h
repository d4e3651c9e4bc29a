#pragma once

#include "foliage/texture.h"

namespace sylva {

/// `paintTexture` then `packTexture`, remembered between runs in $SYLVA_CACHE_DIR, else $XDG_CACHE_HOME/sylva, else
/// ~/.cache/sylva. A damaged entry is painted again, and a cache that cannot be written costs only time. Any number of
/// threads and processes may call it at once. SYLVA_CACHE_DIR=off turns the cache off.
PackedTexture loadTexture(const TextureName& name, int size);

}  // namespace sylva
