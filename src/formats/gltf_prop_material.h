#pragma once

#include <optional>

#include "foliage/model.h"
#include "formats/gltf_reader.h"
#include "formats/uv_layout.h"

namespace sylva {

/// Which of a primitive's texture coordinates a map uses, their KHR_texture_transform, and its sampler's wrapping.
struct UvMapping {
  size_t set = 0;
  vec2 offset{0};
  float rotation = 0;
  vec2 scale{1};
  Wraps wraps{};

  /// To `Mesh::uvs`, whose V runs up.
  [[nodiscard]] vec2 apply(vec2 uv) const;

  bool operator==(const UvMapping&) const = default;
};

/// What goes into a material's textures.
struct TextureRecipe {
  enum Map : uint8_t { Colour, Normal, Roughness, Occlusion, MapCount };

  /// Into the file's images.
  std::array<std::optional<size_t>, MapCount> images;
  float roughness = 1;
  float occlusionStrength = 1;
  float normalScale = 1;
  bool cutOut = false;

  bool operator==(const TextureRecipe&) const = default;
};

/// A glTF material, as far as a prop has a use for it.
struct PropMaterial {
  vec3 tint{1};
  float alphaCutoff = 0.5F;
  bool doubleSided = false;
  TextureRecipe recipe;
  /// At least one, and all different. The colour's is first.
  std::vector<UvMapping> mappings;
  std::array<size_t, TextureRecipe::MapCount> mappingOfMap{};
};

PropMaterial readPropMaterial(const GltfReader& reader, const Json& primitive);

}  // namespace sylva
