#pragma once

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

/// Stores the textures as `material` wears them, and returns the images by their maps' names.
Json addMaterialImages(GltfDocument& document, const Material& material, TextureSet textures,
                       const MaterialExport& how);

/// With null `images`, the material shows its tint alone. The tint is cut off at 1.
size_t addMaterial(GltfDocument& document, const Material& material, const Json& images, const MaterialExport& how);

/// Its `texture` is `kNoTexture`.
Material readMaterial(const GltfReader& reader, const Json& index);

/// A material's images, for `readImages`; null if it has none.
Json imagesOfMaterial(const GltfReader& reader, const Json& index);

/// What a material multiplies its meshes' V by.
float scaleVOfMaterial(const GltfReader& reader, const Json& index);

/// Stores a surface without loss, and returns its images by their maps' names. `readImages` undoes it.
Json addImages(GltfDocument& document, const std::string& name, const TextureSet& textures, bool cutOut);
TextureSet readImages(const GltfReader& reader, const Json& images, bool cutOut);

}  // namespace sylva
