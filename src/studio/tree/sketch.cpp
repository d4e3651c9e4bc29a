#include "studio/tree/sketch.h"

#include "foliage/bake/bake_tree.h"
#include "studio/view/site.h"

namespace sylva::studio {

Sketch::Sketch(const TreeOptions& options, std::string_view source) {
  TreeGenerator generator;
  Warnings toldByTheBuild;
  generator.grow(options, source, toldByTheBuild);
  // It only has to say that a surface has a picture: the renderer lends it the last tree's.
  const TextureSet lent;
  tree = sketchTree(generator, options, {&lent, {&lent}});
  extent = extentOf(tree.model.levels[0]);

  const Skeleton& skeleton = generator.skeleton();
  branches = skeleton.branches.size();
  leaves = skeleton.leaves.size();
  const auto centreOf = [&](uint32_t ring) { return vec3(skeleton.rings[ring].centre * options.scale); };
  for (const Branch& branch : skeleton.branches) {
    for (uint32_t ring = branch.firstRing + 1; ring < branch.firstRing + branch.ringCount; ++ring) {
      bones.push_back({centreOf(ring - 1), centreOf(ring), branch.level});
    }
  }
}

}  // namespace sylva::studio
