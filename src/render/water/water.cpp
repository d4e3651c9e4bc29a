#include "render/water/water.h"

#include "render/cull/expansion.h"
#include "shaders.h"

namespace sylva::render {
namespace {

/// Water has so few meshlets that culling them would cost more than it saves, so its lists never change.
Culled listWater(const Context& context) {
  const auto count = static_cast<uint32_t>(context.scene.water.size());
  const uint32_t computed = context.usesCompute() ? count : 0;
  std::vector<uint32_t> lists;
  lists.reserve(computed + count);
  for (uint32_t i = 0; i < computed; ++i) lists.push_back(i);
  for (uint32_t i = 0; i < count; ++i) lists.push_back(computed > 0 ? i | kClippedOnly : i);
  const CullState state{.entries = {.count = count},
                        .listStarts = {0, computed, computed, computed + count},
                        .listSizes = {computed, 0, count, 0},
                        .computeGroups = dispatchOf(computed),
                        .hardwareGroups = dispatchOf(count)};
  gpu::FrameGraph& graph = context.graph;
  Culled listed{Views::Water, &graph.upload("state", std::vector{state}),
                &graph.upload("entries", context.scene.water)};
  listed.bindings = {*listed.state, *listed.entries, graph.upload("lists", lists)};
  listed.sieve = makeSieve(context, count);
  return listed;
}

}  // namespace

gpu::Bindings addWater(const Context& context, const gpu::Bindings& inputs, const TileQueue& queue) {
  if (context.scene.water.empty()) {
    return {context.graph.texture("waterLight", {}), context.graph.texture("waterDepths", {})};
  }
  const Culled listed = listWater(context);
  const RasterTargets targets = makeRasterTargets(context, Views::Water);
  addRaster(context, listed, Phase::Early, targets, queue);
  gpu::Bindings water{context.screenTexture("waterLight", VK_FORMAT_R16G16B16A16_SFLOAT),
                      context.screenTexture("waterDepths", VK_FORMAT_R32_SFLOAT)};
  context.addScreenPass("water", embedded::shade_water_comp, listed.bindings + targets.bindings() + water + inputs,
                        {context.usesCompute(), context.options.tier().screenReflections});
  return water;
}

}  // namespace sylva::render
