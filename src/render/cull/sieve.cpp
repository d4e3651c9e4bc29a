#include "render/cull/sieve.h"

#include "render/cull/expansion.h"
#include "shaders.h"

namespace sylva::render {

Sieve makeSieve(const Context& context, uint32_t entries) {
  // Small batches leave few idle vertices, but need more room. `compute` gives the hardware too little for that to pay.
  uint32_t batchTriangles = context.options.settings.rasterizer == Rasterizer::Compute ? kMeshletTriangles : 8;
  const auto batchBytes = [&] { return sizeof(uint32_t) * entries * (kMeshletTriangles / batchTriangles); };
  while (batchBytes() > kLargestSureBuffer) batchTriangles *= 2;

  gpu::FrameGraph& graph = context.graph;
  const gpu::Buffer& state = graph.buffer("sieve", sizeof(SieveState));
  const gpu::Buffer& counts = graph.buffer("batchCounts", sizeof(uvec4) * groupsFor(entries));
  return {
      &state,
      &counts,
      {state, counts, graph.scratch("keptTriangles", sizeof(uvec2) * entries), graph.scratch("batches", batchBytes())},
      batchTriangles};
}

void addSifting(const Context& context, const std::string& name, const Sieve& sieve, const gpu::Buffer& cullState,
                const gpu::Bindings& bindings, bool shadow) {
  gpu::FrameGraph& graph = context.graph;
  const gpu::Bindings all = bindings + sieve.bindings;
  const gpu::Constants constants{shadow, 0, sieve.batchTriangles};
  graph.addClear(name, *sieve.batchCounts);
  graph.add(name, gpu::Dispatch{embedded::sift_triangles_comp,
                                all,
                                {},
                                constants,
                                gpu::Indirect{&cullState, offsetof(CullState, hardwareGroups)}});
  graph.add(name, gpu::Dispatch{embedded::size_batches_comp, gpu::Bindings{{"counts", *sieve.batchCounts}} + all,
                                ivec3(1), constants});
  graph.add(name, gpu::Dispatch{embedded::fill_batches_comp,
                                all,
                                {},
                                constants,
                                gpu::Indirect{sieve.state, offsetof(SieveState, fillGroups)}});
}

}  // namespace sylva::render
