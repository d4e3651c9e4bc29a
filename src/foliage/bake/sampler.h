#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "foliage/canvas.h"
#include "foliage/tree_model.h"

namespace sylva::bake {

inline bool isCutOut(const Material& material) {
  return material.surface == Surface::Leaf || material.surface == Surface::Impostor;
}

/// A normal's x and y, multiplied as far as a normal allows.
inline vec2 steepened(vec2 tilt, float steepness) {
  const float squared = glm::dot(tilt, tilt) * steepness * steepness;
  return tilt * (squared > 0.98F ? steepness * std::sqrt(0.98F / squared) : steepness);
}

/// A texture with the mips that the renderer has of it, less those finer than any bake needs.
struct SampledTexture {
  SampledTexture(const TextureSet& set, const Material& material);

  /// The nearest texel of a level. The picture repeats.
  [[nodiscard]] const Texel& texelAt(vec2 uv, int level) const;

  /// The normal's x and y, after `steepened`, and the height, read bilinearly.
  [[nodiscard]] vec3 reliefAt(vec2 uv, int level, float steepness = 1) const;

  /// Bilinear and clamped, 0..1.
  [[nodiscard]] float cutoutAt(vec2 uv, int level) const {
    const Image<uint8_t>& cutout = cutouts[level];
    const auto size = static_cast<float>(cutout.width);
    const float x = std::min(std::max(uv.x * size - 0.5F, 0.0F), size - 1.001F);
    const float y = std::min(std::max(size - 0.5F - uv.y * size, 0.0F), size - 1.001F);
    const auto column = static_cast<int>(x);
    const auto row = static_cast<int>(y);
    const uint8_t* texels = &cutout.at(column, row);
    const uint8_t* next = texels + cutout.width;
    const float above = texels[0] + (texels[1] - texels[0]) * (x - column);
    const float below = next[0] + (next[1] - next[0]) * (x - column);
    return (above + (below - above) * (y - row)) * (1.0F / 255);
  }

  /// Finest first, down to 4 texels for each of an atlas's cells. An impostor's depth is in the heights.
  std::vector<Canvas> levels;
  /// One for each level, or none for what is opaque.
  std::vector<Image<uint8_t>> cutouts;
};

/// A mesh and how it looks, for the rasterizer.
struct DrawnPart {
  const Mesh* mesh = nullptr;
  Material material;
  const SampledTexture* texture = nullptr;
  /// The finest level's texels in a metre, over the whole mesh.
  float texelsPerMetre = 0;
  /// The camera sees the normal map as if it had been `steepened` by this.
  float steepness = 1;
};

/// Prepares each of a tree's textures when it is first wanted. The tree may gain textures and materials meanwhile.
class TreeSampler {
 public:
  explicit TreeSampler(const TreeModel& tree) : tree_(tree) {}

  const SampledTexture* textureOf(const Material& material);

  /// The result points into `level` and into this.
  std::vector<DrawnPart> partsOf(const ModelLevel& level);

 private:
  const TreeModel& tree_;
  std::map<int, SampledTexture> textures_;
};

}  // namespace sylva::bake
