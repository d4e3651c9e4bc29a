#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/mesh.h"
#include "core/shading/leaf.h"

namespace sylva {

enum class Surface {
  Bark,    ///< Opaque, seen from the front only.
  Leaf,    ///< Two-sided and translucent: a card cut out by its texture's coverage, or a sprig's real leaves.
  Blade,   ///< Two-sided and translucent like a leaf, but modelled to its outline and coloured by its vertices.
  Ground,  ///< Opaque; blends `Ground`'s layers by world position.
  /// A whole tree. Its mesh is a quad (4 vertices, wound as 0 1 2, 0 2 3) for each view of `impostor_views.h` in order,
  /// square to that view and facing it. Three are drawn, each texel moved along the line of sight by its depth.
  Impostor,
  /// Its `uvs` are its flow in metres a second along x and z, and its `colours` its foam, 0 and 1. On a fall's jet they
  /// are metres across and seconds of flight, and its foam, 1 and how solid it is.
  Water,
};

inline constexpr int kNoTexture = -1;
inline constexpr int kNoSprig = -1;

struct Material {
  Surface surface = Surface::Bark;
  /// An index into its owner's textures, or `kNoTexture` for the tint alone.
  int texture = kNoTexture;
  /// Linear; multiplies the texture.
  vec3 tint{1};
  float alphaCutoff = 0.5F;
  bool flatShading = false;
  /// Multiplies the light that leaves let through.
  float translucency = 1;
  /// How many pictures an atlas has along its more crowded side. Its mips are used down to 4 texels for each.
  int atlasCells = 1;
  /// An impostor's depths 0 and 255 lie half of this many metres behind and before its quad.
  float depthRange = 0;
  /// How much of the bark moss covers, 0..1.
  float moss = 0;
  /// Above 0: the bark's normals are laid over it again, this many times finer.
  float detailScale = 0;
  /// Multiplies the sunlight alone, seen from the sun's side, against the sun and from above. A card that stands for a
  /// clump lacks the shadows that its leaves cast on each other, and how many of those show depends on the view.
  vec3 sunShares{1};
  /// Above 0: the texture ignores the mesh's `uvs`, and is projected along the world's axes, this many metres a repeat.
  float projectedTile = 0;
  /// Up to this many metres above the ground, it takes on the ground's own material, and water wets it.
  float groundBlend = 0;
  /// How much of what faces up the ground's moss covers, 0..1. It needs a `groundBlend`.
  float mossCover = 0;
  /// On cards: the index in `World::models` of the sprig that they are a picture of.
  int sprig = kNoSprig;
  /// On leaves that are modelled, and have no texture.
  shading::LeafSkin skin{};
};

struct ModelPart {
  Mesh mesh;
  uint32_t material = 0;
};

struct ModelLevel {
  std::vector<ModelPart> parts;
  /// How far this level strays from the finest, in metres. It rises with the level.
  float error = 0;

  [[nodiscard]] size_t triangleCount() const {
    size_t count = 0;
    for (const ModelPart& part : parts) count += part.mesh.triangleCount();
    return count;
  }
};

enum class ModelKind {
  Tree,     ///< Sways as a tree does.
  Cover,    ///< Grass and ferns: bend with the gusts, and cast into the near shadow cascades only.
  Terrain,  ///< Stands still. One that is among `World::tiles` has errors but no meshes.
  /// Takes the place of a card near the camera. It is 1 m wide, and lies as `Sprig` does. A leaf's `twigPivots` are its
  /// base, and how freely it flutters there.
  Sprig,
  Prop,   ///< Stands still, and is solid: light is traced against its coarsest level's triangles.
  Water,  ///< Is drawn over all the rest, from its one level, and casts no shadow.
};

/// Geometry that instances share, in metres, with +Y up and its foot on the origin.
struct Model {
  std::string name;
  ModelKind kind = ModelKind::Tree;
  /// Finest first; at least one, and at most `kMaxLevels`.
  std::vector<ModelLevel> levels;
  /// Rounder bark, which up close takes the place of the finest level's first part. It may be empty.
  Mesh closeBark;
};

inline constexpr size_t kMaxLevels = 8;

}  // namespace sylva
