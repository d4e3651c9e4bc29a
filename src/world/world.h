#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/image.h"
#include "foliage/cover.h"
#include "foliage/model.h"
#include "foliage/texture.h"
#include "world/colour_table.h"
#include "world/shading/cover.h"
#include "world/shading/water.h"

namespace sylva {

struct Instance {
  vec3 position{0};
  float scale = 1;
  /// A unit quaternion (x, y, z, w).
  vec4 rotation{0, 0, 0, 1};
  /// Multiplies the albedo of leaves and blades; each component is in 0..2.
  vec3 tint{1};
  uint32_t model = 0;

  /// Where a point of its model lies.
  [[nodiscard]] vec3 toWorld(const vec3& point) const { return position + rotate(rotation, point * scale); }
};

/// The painted surface that each of `Ground::layers` is meant to wear.
inline constexpr std::array<const char*, 8> kGroundLayerNames{"grass", "litter", "needles", "moss",
                                                              "soil",  "path",   "gravel",  "rock"};

struct GroundLayer {
  int texture = kNoTexture;
  /// The width of one repeat, in metres.
  float tileSize = 2;
  vec3 tint{1};
};

/// The ground of the square that is centred on the origin. In its maps, columns run along +X, rows along +Z, and the
/// outermost samples lie on the square's edges.
struct Ground {
  float size = 256;
  Image<float> heights;
  /// Of the first four layers, and of the last four. Together they make 255.
  std::array<Image<Rgba8>, 2> weights{{{2, 2, {255, 0, 0, 0}}, {2, 2, Rgba8(0)}}};
  std::array<GroundLayer, kGroundLayerNames.size()> layers;
  /// Coarse heights of all the land, to `reach` each way from the origin, laid out by `surroundUv`. It may be empty.
  Image<float> surround;
  float reach = 1;
  /// How much of the sky the trees hide, 0..1; the water's level, which is far below the ground where none is near; how
  /// far above that things are wet; and the room that a plant has before a path, water or a prop.
  Image<vec4> sites{2, 2, {0, -1e4F, 0.3F, 1}};
  /// The ground cover as it looks from afar: the square root of its colour, and the share of the ground that it hides.
  Image<Rgba8> coverLook{2, 2, Rgba8(0)};
};

/// The plants of one rule, which are not among the world's instances: `ground_cover.h` sows them.
struct Cover {
  CoverKind plant = CoverKind::Grass;
  shading::CoverPlan plan;
  /// The chance, of 255, that a spot has a plant. It is a map like `Ground`'s.
  Image<uint8_t> vigour;
};

/// All that is within `radius` of the line between two points.
struct Capsule {
  vec3 from{0};
  vec3 to{0};
  float radius = 0;
};

/// The cells along a side of one terrain tile.
inline constexpr int kTileCells = 64;

/// A square of `Ground::heights`, whose level n keeps one sample in 2^n each way. Its model's origin is at its middle.
struct GroundTile {
  uint32_t model = 0;
  ivec2 firstSample{0};
  /// How far its edges hang down, to close the cracks between levels.
  float skirt = 0;
};

/// Everything that there is to draw, as plain data.
struct World {
  /// All of one size. Painting is slow, so the caller fills this, from a cache if it has one.
  std::vector<PackedTexture> textures;
  std::vector<Material> materials;
  std::vector<Model> models;
  std::vector<Instance> instances;
  Ground ground;
  /// In the order of their models. Each has one instance, whose y is 0.
  std::vector<GroundTile> tiles;
  std::vector<Cover> cover;
  shading::WaterLook water{};
  /// At most `kMostSprays`.
  std::vector<shading::Spray> sprays;
  /// The equirectangular picture that `Environment::sky` names; empty for the atmosphere.
  Image<vec3> panorama;
  /// What `Response::colourTable` and `Glow::map` name; empty where they name nothing.
  ColourTable grade;
  Image<Rgba8> lensDirt;
  /// Of the first `treeCount` instances, in their order.
  std::vector<Capsule> trunks;
  /// The trees within the ground's square, and those on the hills beyond it.
  size_t treeCount = 0;
  size_t distantTreeCount = 0;
};

/// Adds a model whose parts index `materials`, and returns its index.
inline uint32_t addModel(World& world, Model model, const std::vector<Material>& materials) {
  for (ModelLevel& level : model.levels) {
    for (ModelPart& part : level.parts) part.material += world.materials.size();
  }
  world.materials.insert(world.materials.end(), materials.begin(), materials.end());
  world.models.push_back(std::move(model));
  return world.models.size() - 1;
}

}  // namespace sylva
