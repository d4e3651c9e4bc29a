#pragma once

#include <map>
#include <vector>

#include "foliage/canvas.h"
#include "foliage/tree_model.h"

namespace sylva {

inline bool isCutOut(const Material& material) {
  return material.surface == Surface::Leaf || material.surface == Surface::Impostor;
}

/// A texture with the mips that the renderer has of it, less those finer than any bake needs.
struct SampledTexture {
  SampledTexture(const TextureSet& set, const Material& material);

  /// The nearest texel of a level. The picture repeats.
  [[nodiscard]] const Texel& texelAt(vec2 uv, int level) const;

  /// Bilinear and clamped, 0..1.
  [[nodiscard]] float cutoutAt(vec2 uv, int level) const {
    const Image<uint8_t>& cutout = cutouts[level];
    const auto size = static_cast<float>(cutout.width);
    const vec2 point = glm::clamp(vec2(uv.x, 1 - uv.y) * size - 0.5F, 0.0F, size - 1.001F);
    const ivec2 first(point);
    const vec2 f = point - vec2(first);
    const uint8_t* above = &cutout.at(first.x, first.y);
    const uint8_t* below = above + cutout.width;
    return glm::mix(glm::mix<float>(above[0], above[1], f.x), glm::mix<float>(below[0], below[1], f.x), f.y) / 255;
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

}  // namespace sylva
