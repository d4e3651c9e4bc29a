#pragma once

#include <optional>
#include <string>

#include "foliage/model.h"
#include "foliage/texture.h"
#include "formats/gltf_reader.h"

namespace sylva {

/// What a glTF material says beyond a `Material`.
struct MaterialExport {
  std::string name;
  /// V turns back at every ring, so no one sign of the normal map's green would be right.
  bool mirroredV = false;
  double scaleV = 1;
  /// Its cards have two faces each.
  bool oneSided = false;
  bool transmits = false;
};

/// Without `textures`, the material shows its tint alone.
size_t addMaterial(GltfDocument& document, const Material& material, const TextureSet* textures,
                   const MaterialExport& how);

struct StoredMaterial {
  /// Its `texture` is `kNoTexture`.
  Material material;
  std::optional<TextureSet> textures;
  /// Multiplies its meshes' V.
  float scaleV = 1;
};

StoredMaterial readMaterial(const GltfReader& reader, const Json& index);

/// Stores a surface without loss, and returns its images by their maps' names. `readImages` undoes it.
Json addImages(GltfDocument& document, const std::string& name, const TextureSet& textures, bool cutOut);
TextureSet readImages(const GltfReader& reader, const Json& images, bool cutOut);

}  // namespace sylva
