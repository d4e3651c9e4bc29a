#include "render/leaves/leaves.h"

#include "render/cull/expansion.h"
#include "shaders.h"

namespace sylva::render {

void addRealLeaves(const Context& context) {
  const DrawnScene& scene = context.scene;
  if (scene.data.sprigSlots == 0) return;
  const std::string name = "leaves";
  const uint32_t trees = context.options.leafyTreeBudget;
  const uint32_t bunches = context.options.bunchBudget;
  const gpu::Bindings lists{context.graph.scratch("leafyTrees", trees * sizeof(uvec2)),
                            context.graph.scratch("openBunches", bunches * sizeof(uvec2))};
  const uint32_t cellGroups = groupsFor(scene.data.cellCount);
  addExpansion(context, name,
               {embedded::find_leafy_trees_comp, lists, &fixedQuota(context, cellGroups), scene.leafyTreeQuota,
                cellGroups, trees, 1});
  addExpansion(context, name,
               {embedded::open_bunches_comp, lists, scene.leafyTreeQuota, scene.bunchQuota, trees, bunches,
                kCullGroup / kBunchCards});
  context.graph.add(name, gpu::Dispatch{embedded::sow_sprigs_comp,
                                        context.shared + lists + gpu::Bindings{*scene.sownInstances, *scene.sownSprigs},
                                        {},
                                        {},
                                        groupsOf(*scene.bunchQuota)});
}

}  // namespace sylva::render
