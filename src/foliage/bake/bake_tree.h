#pragma once

#include <vector>

#include "foliage/bake/cluster_atlas.h"
#include "foliage/tree_model.h"
#include "tree/generator.h"

namespace sylva {

/// The pictures that a tree wears. They need only outlive the call.
struct TreeSurfaces {
  /// None for the tint alone.
  const TextureSet* bark = nullptr;
  /// One for each card of a crossed pair. Production mirrors a single one; a bare tree wears only the first.
  std::vector<const TextureSet*> sprigs;
};

/// Which levels a realistic tree gets without `TreeOptions::production`.
enum class BareLevels {
  EzTree,  ///< Ez Tree's three, with its vertices and UVs.
  Forest,  ///< `TreeGenerator::forestDetails`, ready to draw: the bark's V is divided by `bark.textureScale.y`.
};

struct BakeOptions {
  /// The side of the cluster atlas and the impostor: a power of two, at least 32.
  int textureSize = 1024;
  BareLevels bareLevels = BareLevels::EzTree;
  /// From `bakeClusterAtlas`, for any seed of the same species. Without it a production tree bakes its own.
  const ClusterAtlas* clusters = nullptr;
  /// Gives a realistic tree with continuous bark its `Model::closeBark`, which files do not hold.
  bool closeBark = false;
};

/// Finishes the tree that `generator` grew from `options`, in the options' style. The same on any number of cores.
///
/// A level's parts are bark, leaves (two parts where they wear two sprigs) and trellis, less those that are empty.
/// The textures are copies of the bark and of the sprigs that it wears, then the cluster atlas, then the impostor,
/// less those that it lacks. A LowPoly tree has none.
TreeModel bakeTree(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces,
                   const BakeOptions& bake = {});

/// What can be had within a frame: the finest level alone, whose cards are whole and all wear the first sprig.
TreeModel sketchTree(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces);

/// Pictures of a production tree's twigs and boughs. It is empty for a tree too small or bare to need them.
ClusterAtlas bakeClusterAtlas(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces,
                              int textureSize);

}  // namespace sylva
