#pragma once

#include "foliage/model.h"
#include "foliage/texture.h"

namespace sylva {

/// Filters and compresses a surface whose size is a power of two. Rows and 4 x 4 blocks run from the top of the
/// picture down; a level smaller than a block takes one block.
PackedTexture packTexture(const TextureSet& set, TextureKind kind);

/// Packs a surface as `material` wears it. A leaf's or an impostor's is packed as a sprig, whose cutout keeps each
/// atlas cell's coverage at the material's `alphaCutoff`.
PackedTexture packTexture(const TextureSet& set, const Material& material);

/// What `packTexture` returns for this size and kind, with every byte zero.
PackedTexture blankPackedTexture(int size, TextureKind kind);

}  // namespace sylva
