#pragma once

#include "foliage/texture.h"

namespace sylva {

/// Filters and compresses a surface whose size is a power of two. Rows and 4 x 4 blocks run from the top of the
/// picture down; a level smaller than a block takes one block.
PackedTexture packTexture(const TextureSet& set, TextureKind kind);

}  // namespace sylva
