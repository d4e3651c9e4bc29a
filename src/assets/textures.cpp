#include "assets/textures.h"

#include "assets/cache.h"
#include "foliage/pack.h"
#include "foliage/painter.h"

namespace sylva {

TextureSet loadPainted(const TextureName& name, int size) {
  return cached(keyOf(std::string("painted ") + kPaintersHash, name, size), [&] { return paintTexture(name, size); });
}

PackedTexture loadPacked(const TextureName& name, int size) {
  return cached(keyOf(std::string("packed ") + kPaintersHash, name, size),
                [&] { return packTexture(paintTexture(name, size), name.kind); });
}

}  // namespace sylva
