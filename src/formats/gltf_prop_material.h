#pragma once

#include <map>
#include <string>

#include "foliage/prop_model.h"
#include "formats/gltf_reader.h"

namespace sylva {

/// Which of a primitive's texture coordinates a map uses, and their KHR_texture_transform.
struct UvMapping {
  size_t set = 0;
  vec2 offset{0};
  float rotation = 0;
  vec2 scale{1};

  /// To `Mesh::uvs`, whose V runs up.
  [[nodiscard]] vec2 apply(vec2 uv) const;

  bool operator==(const UvMapping&) const = default;
};

struct PropMaterial {
  /// Into the prop's materials.
  uint32_t index = 0;
  UvMapping mapping;
  bool doubleSided = false;
};

/// Adds a glTF file's materials and textures to a prop as they are first used.
class PropMaterials {
 public:
  PropMaterials(const GltfReader& reader, int textureSize, PropModel& prop)
      : reader_(reader), textureSize_(textureSize), prop_(prop) {}

  const PropMaterial& of(const Json& primitive);

  /// One for each thing that the materials have and a prop cannot.
  void addWarnings(Warnings& warnings) const;

 private:
  PropMaterial read(const Json& json);
  int textureOf(const Json& recipe);

  const GltfReader& reader_;
  int textureSize_;
  PropModel& prop_;
  std::map<std::string, PropMaterial> materials_;
  std::map<std::string, int> textures_;
  bool mappingsDiffer_ = false;
  bool mirrored_ = false;
};

}  // namespace sylva
