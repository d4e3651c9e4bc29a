#include "foliage/bake/bake_tree.h"

#include "foliage/bake/dress.h"
#include "foliage/bake/production.h"

namespace sylva {
namespace {

using namespace bake;

/// Gives whole cards their stalks, and the bark the stretch that Ez Tree leaves to its material.
void makeReadyToDraw(TreeLevel& level, const TreeOptions& options) {
  const auto repeat = static_cast<float>(options.bark.textureScale.y);
  if (!options.continuousBark() && repeat != 0) {
    for (vec2& uv : level.bark.uvs) uv.y /= repeat;
  }
  for (size_t i = 0; i < level.leaves.sway.size(); ++i) level.leaves.sway[i].y = flutterAt(level.leaves.uvs[i].y);
}

std::vector<TreeLevel> bareLevels(const TreeGenerator& generator, const TreeOptions& options, BareLevels which) {
  const bool forest = which == BareLevels::Forest;
  std::vector<MeshDetail> details =
      forest ? generator.forestDetails() : std::vector(kEzTreeDetails.begin(), kEzTreeDetails.end());
  for (MeshDetail& detail : details) detail.pivots = true;
  std::vector<TreeLevel> levels = generator.meshLevels(details);
  if (!forest) return levels;
  for (TreeLevel& level : levels) makeReadyToDraw(level, options);
  return levels;
}

TreeModel dressed(std::vector<TreeLevel> levels, const TreeGenerator& generator, const TreeOptions& options,
                  const TreeSurfaces& surfaces) {
  TreeModel tree{.trunk = generator.trunk()};
  const TreeMaterials materials = dress(tree, options, surfaces);
  for (TreeLevel& meshes : levels) {
    ModelLevel& level = tree.model.levels.emplace_back(ModelLevel{.error = meshes.error});
    addPart(level, std::move(meshes.bark), materials.bark);
    addPart(level, std::move(meshes.leaves), materials.leaves[0]);
    addPart(level, std::move(meshes.trellis), materials.trellis);
  }
  return tree;
}

TreeModel bakeLevels(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces,
                     const BakeOptions& bake) {
  const bool lowPoly = options.style == TreeStyle::LowPoly;
  if (options.production && !lowPoly) {
    return ProductionBake(generator, options, surfaces, bake.textureSize).finish(bake.clusters);
  }
  return dressed(lowPoly ? generator.lowPolyLevels() : bareLevels(generator, options, bake.bareLevels), generator,
                 options, surfaces);
}

}  // namespace

TreeModel bakeTree(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces,
                   const BakeOptions& bake) {
  constexpr double kFacetTolerance = 0.001;
  TreeModel tree = bakeLevels(generator, options, surfaces, bake);
  if (bake.closeBark && options.style == TreeStyle::Realistic && options.continuousBark() &&
      !options.bark.flatShading) {
    tree.model.closeBark =
        generator.mesh({.leafStride = kFirstLeafOnly, .facetTolerance = kFacetTolerance, .pivots = true}).bark;
  }
  return tree;
}

TreeModel sketchTree(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces) {
  std::vector<TreeLevel> levels;
  if (options.style == TreeStyle::LowPoly) {
    levels = generator.lowPolyLevels();
    levels.resize(1);
  } else {
    makeReadyToDraw(levels.emplace_back(generator.mesh({.pivots = true})), options);
  }
  return dressed(std::move(levels), generator, options, surfaces);
}

ClusterAtlas bakeClusterAtlas(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces,
                              int textureSize) {
  if (!options.production || options.style == TreeStyle::LowPoly) return {};
  return ProductionBake(generator, options, surfaces, textureSize).paintAtlas();
}

}  // namespace sylva
