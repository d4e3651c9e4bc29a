#pragma once

#include <span>

#include "foliage/texture.h"
#include "formats/gltf_prop_material.h"

namespace sylva {

/// Bakes the textures of a glTF file's materials, each once. What it is made from must outlive it.
class PropTextures {
 public:
  PropTextures(const GltfReader& reader, int size, std::vector<TextureSet>& textures, Warnings& warnings)
      : reader_(reader), size_(size), textures_(textures), warnings_(warnings) {}

  /// The material, and the one layout that all its maps now have. `layouts` has one for each of the mappings.
  std::pair<Material, UvLayout> dress(const PropMaterial& source, std::vector<UvLayout> layouts,
                                      std::span<const uint32_t> indices);

 private:
  [[nodiscard]] size_t pickHost(std::span<const UvLayout> layouts, std::span<const uint32_t> indices) const;

  const GltfReader& reader_;
  int size_;
  std::vector<TextureSet>& textures_;
  Warnings& warnings_;
  /// For each texture. None for one that was repainted for its mesh, and suits no other.
  std::vector<std::optional<TextureRecipe>> recipes_;
};

}  // namespace sylva
