#pragma once

#include <string_view>
#include <vector>

#include "core/noise.h"
#include "foliage/tree_model.h"
#include "world/scene.h"
#include "world/world.h"

namespace sylva {

/// What placing a tree needs to know of its model, in metres.
struct TreeShape {
  uint32_t model = 0;
  float height = 0;
  float trunkRadius = 0;
  float trunkHeight = 0;
  /// A disc on the map, in the model's frame, that holds most of the leaves.
  vec2 crownCentre{0};
  float crownRadius = 0;
  /// The height of the lowest leaves, and how far from the trunk those within a few metres of it reach.
  float crownBase = 0;
  float skirtRadius = 0;
  /// Never `Litter::Auto`.
  Litter litter = Litter::Leaves;
};

struct GrownSpecies {
  std::string_view name;
  vec3 tint{1};
  std::vector<TreeShape> variants;
};

/// For each species, its models: at least one. They hold no textures, and their materials index `World::textures`.
using TreeStock = std::vector<std::vector<TreeModel>>;

/// Scales every level, and returns the factor. With a height of 0 the tree stays as it is.
float scaleToHeight(TreeModel& tree, float height);

/// What messages about a species' options begin with.
std::string sourceOfSpecies(const Scene& scene, size_t species);

/// The options of each of a species' models, scaled to its height. Each is known to grow.
std::vector<TreeOptions> optionsOfSeeds(const Scene& scene, size_t species, Warnings& warnings);

/// The painted bark or sprig that the options choose. Messages begin with `source`.
TextureName paintedName(TextureKind kind, const TreeOptions& options, std::string_view source, Warnings& warnings);

/// Moves the stock's models and materials into `world`. The result points into `scene`.
std::vector<GrownSpecies> addSpecies(const Scene& scene, TreeStock stock, World& world);

/// Picks species so that each gathers in drifts and yet keeps about its share of the whole.
class SpeciesMix {
 public:
  SpeciesMix(const std::vector<Share>& shares, const std::vector<GrownSpecies>& species);

  /// `place` is in drift widths. The mix must hold a species.
  [[nodiscard]] const GrownSpecies& pick(vec2 place, uint32_t seed, Random& random) const;

 private:
  std::vector<std::pair<const GrownSpecies*, float>> shares_;
};

}  // namespace sylva
