#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/image.h"
#include "core/mesh.h"
#include "foliage/texture.h"

namespace sylva {

enum class Surface {
  Bark,    ///< Opaque, seen from the front only.
  Leaf,    ///< A card cut out by its texture's coverage: two-sided and translucent.
  Blade,   ///< Two-sided and translucent like a leaf, but modelled to its outline and coloured by its vertices.
  Ground,  ///< Opaque; blends `Ground`'s layers by world position.
};

inline constexpr int kNoTexture = -1;

struct Material {
  Surface surface = Surface::Bark;
  /// An index into `World::textures`, or `kNoTexture` for the tint alone.
  int texture = kNoTexture;
  /// Linear; multiplies the texture.
  vec3 tint{1};
  float alphaCutoff = 0.5F;
  bool flatShading = false;
};

struct ModelPart {
  Mesh mesh;
  uint32_t material = 0;
};

struct ModelLevel {
  std::vector<ModelPart> parts;
  /// How far this level strays from the finest, in metres. It rises with the level.
  float error = 0;
};

enum class ModelKind {
  Tree,     ///< Sways as a tree does.
  Cover,    ///< Grass and ferns: bend with the gusts, and cast into the near shadow cascades only.
  Terrain,  ///< Stands still.
};

/// Geometry that instances share, in metres, with +Y up and its foot on the origin.
struct Model {
  std::string name;
  ModelKind kind = ModelKind::Tree;
  /// Finest first; at least one, and at most `kMaxLevels`.
  std::vector<ModelLevel> levels;
};

inline constexpr size_t kMaxLevels = 8;

struct Instance {
  vec3 position{0};
  float scale = 1;
  /// A unit quaternion (x, y, z, w).
  vec4 rotation{0, 0, 0, 1};
  /// Multiplies the albedo of leaves and blades; each component is in 0..2.
  vec3 tint{1};
  uint32_t model = 0;
};

struct GroundLayer {
  int texture = kNoTexture;
  /// The width of one repeat, in metres.
  float tileSize = 2;
};

/// The ground of the square that is centred on the origin. In both maps, columns run along +X, rows along +Z, and the
/// outermost samples lie on the square's edges. Beyond the square its edge values go on.
struct Ground {
  float size = 256;
  Image<float> heights;
  /// The weights of the first four layers. What they leave of 255 goes to the fifth.
  Image<Rgba8> weights;
  std::array<GroundLayer, 5> layers;
};

/// Everything that there is to draw, as plain data.
struct World {
  std::vector<TextureName> textureNames;
  /// The surface of each name, all of one size. Painting is slow, so the caller fills this, from a cache if it has one.
  std::vector<PackedTexture> textures;
  std::vector<Material> materials;
  std::vector<Model> models;
  std::vector<Instance> instances;
  Ground ground;
  /// The trees within the ground's square, and those on the hills beyond it.
  size_t treeCount = 0;
  size_t distantTreeCount = 0;
};

}  // namespace sylva
