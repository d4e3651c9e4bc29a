#include "render/cull/expansion.h"

#include "shaders.h"

namespace sylva::render {

gpu::Bindings addExpansion(const Context& context, const std::string& name, const Expansion& expansion) {
  gpu::FrameGraph& graph = context.graph;
  gpu::Bindings kept{{"source", *expansion.source},
                     graph.scratch("groupStarts", sizeof(uint32_t) * expansion.sourceGroups)};
  const gpu::Bindings bindings =
      context.shared + expansion.bindings + kept +
      gpu::Bindings{{"result", *expansion.result},
                    graph.scratch("groupCounts", sizeof(uint32_t) * expansion.sourceGroups * kErrorSteps)};
  const uint32_t culling = context.options.settings.culling;
  const auto addRun = [&](uint32_t places) {
    graph.add(name, gpu::Dispatch{expansion.shader,
                                  bindings,
                                  {},
                                  {expansion.firstView, culling, places},
                                  groupsOf(*expansion.source),
                                  context.scene.sownInstances});
  };
  addRun(0);
  graph.add(
      name,
      gpu::Dispatch{
          embedded::meet_budget_comp, bindings, ivec3(1), {0, culling, expansion.itemsPerGroup, expansion.budget}});
  addRun(1);
  return kept;
}

const gpu::Buffer& fixedQuota(const Context& context, uint32_t groups) {
  return context.graph.upload("quota", std::vector{Quota{0, groups * kCullGroup, groups, dispatchOf(groups)}});
}

}  // namespace sylva::render
