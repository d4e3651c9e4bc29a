#include "foliage/bake/dress.h"

#include <algorithm>

#include "core/colour.h"

namespace sylva::bake {

TreeMaterials dress(TreeModel& tree, const TreeOptions& options, const TreeSurfaces& surfaces) {
  const auto add = [&tree](Material material, const TextureSet* texture = nullptr) {
    if (texture) {
      material.texture = static_cast<int>(tree.textures.size());
      tree.textures.push_back(*texture);
    }
    tree.materials.push_back(material);
    return static_cast<uint32_t>(tree.materials.size() - 1);
  };
  TreeMaterials materials;
  if (options.style == TreeStyle::LowPoly) {
    materials.bark = add({.flatShading = true});
    materials.leaves.fill(add({.flatShading = true}));
  } else {
    Material bark{.tint = linearFromHex(options.bark.tint), .flatShading = options.bark.flatShading};
    if (options.production) {
      bark.moss = static_cast<float>(options.barkDetail.moss);
      bark.detailScale = static_cast<float>(options.barkDetail.detailScale);
    }
    materials.bark = add(bark, options.bark.textured ? surfaces.bark : nullptr);
    const Material leaves{.surface = Surface::Leaf,
                          .tint = linearFromHex(options.leaves.tint),
                          .alphaCutoff = static_cast<float>(std::clamp(options.leaves.alphaTest, 0.0, 1.0))};
    materials.leaves.fill(add(leaves, surfaces.sprigs.empty() ? nullptr : surfaces.sprigs[0]));
    if (options.production && surfaces.sprigs.size() > 1) materials.leaves[1] = add(leaves, surfaces.sprigs[1]);
  }
  if (options.trellis.showsBars()) {
    materials.trellis = add({.tint = linearFromHex(options.trellis.color)});
  }
  return materials;
}

void addPart(ModelLevel& level, Mesh mesh, uint32_t material) {
  if (!mesh.indices.empty()) level.parts.push_back({std::move(mesh), material});
}

}  // namespace sylva::bake
