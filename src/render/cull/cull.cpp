#include "render/cull/cull.h"

#include <algorithm>

#include "core/error.h"
#include "shaders.h"

namespace sylva::render {
namespace {

/// As many entries as fit in the smallest storage buffer that Vulkan allows; fewer than a pixel's id can name.
constexpr size_t kMaxEntries = (size_t{128} << 20U) / sizeof(Entry);
static_assert(kMaxEntries <= 1U << (32 - kTriangleBits));

constexpr int kPyramidTile = 4 << (kPyramidLevels - 1);

uint32_t viewCount(Views views) { return views == Views::Camera ? 1 : kShadowViews; }

std::string passName(Views views) { return views == Views::Camera ? "cull" : "shadow cull"; }

gpu::Constants constantsOf(const Context& context, Views views, const gpu::Constants& more = {}) {
  gpu::Constants constants{views == Views::Camera ? 0U : 1U, context.options.settings.culling};
  constants.insert(constants.end(), more.begin(), more.end());
  return constants;
}

/// The budget always has room for every instance at its coarsest, so nothing need vanish.
uint32_t entryBudget(const Context& context, Views views) {
  const size_t least = context.scene.coarsestMeshlets * viewCount(views) +
                       context.scene.coverMeshlets * std::min(viewCount(views), kCascadesWithCover);
  if (least > kMaxEntries) {
    throw Error("the scene needs {} meshlets at its coarsest, and at most {} fit; lower its densities", least,
                kMaxEntries);
  }
  const size_t wanted = context.options.settings.culling ? context.options.meshletBudget : kMaxEntries;
  // A fade lists two levels.
  return std::max(least, std::min({wanted, kMaxEntries, 2 * context.scene.finestMeshlets * viewCount(views)}));
}

ivec2 pyramidTiles(const Context& context) { return (context.options.drawnSize() + kPyramidTile - 1) / kPyramidTile; }

}  // namespace

Culled addInstanceCulling(const Context& context, Views views) {
  gpu::FrameGraph& graph = context.graph;
  const uint32_t budget = entryBudget(context, views);
  const uint32_t groupsPerView = std::max((context.scene.data.instanceCount + kCullGroup - 1) / kCullGroup, 1U);
  const uint32_t groups = groupsPerView * viewCount(views);

  Culled culled{views, &graph.buffer("state", sizeof(CullState)), &graph.scratch("entries", budget * sizeof(Entry))};
  culled.instanceGroups = groups;
  culled.bindings = {*culled.state, *culled.entries,
                     graph.buffer("groupCounts", sizeof(uint32_t) * groups * kErrorSteps),
                     graph.buffer("groupStarts", sizeof(uint32_t) * groups),
                     graph.scratch("placements", sizeof(Placement) * groups * kCullGroup),
                     graph.scratch("routes", sizeof(uint32_t) * budget),
                     graph.buffer("listCounts", sizeof(uvec4) * (budget / kCullGroup + 1)),
                     // An entry that needs clipping is in two lists.
                     graph.scratch("lists", sizeof(uint32_t) * budget * 2)};

  const gpu::Bindings bindings = context.shared + culled.bindings;
  const ivec3 instances(groupsPerView * kCullGroup, viewCount(views), 1);
  const std::string name = passName(views);
  graph.add(name, gpu::Dispatch{embedded::count_meshlets_comp,
                                bindings,
                                instances,
                                constantsOf(context, views),
                                {},
                                context.scene.instances});
  graph.add(name, gpu::Dispatch{embedded::meet_budget_comp, bindings, ivec3(1),
                                constantsOf(context, views, {groups, budget})});
  graph.add(name, gpu::Dispatch{embedded::place_instances_comp, bindings, instances, constantsOf(context, views)});
  return culled;
}

void addMeshletCulling(const Context& context, const Culled& culled, Phase phase, const gpu::Buffer& pyramid) {
  const gpu::Bindings bindings = context.shared + culled.bindings + gpu::Bindings{pyramid};
  const gpu::Indirect entries{culled.state, offsetof(CullState, entryGroups)};
  const auto rasterizer = static_cast<uint32_t>(context.options.settings.rasterizer);
  const gpu::Constants constants =
      constantsOf(context, culled.views, {culled.instanceGroups, rasterizer, phase == Phase::Late});
  const std::string name = passName(culled.views);
  context.graph.add(name, gpu::Dispatch{embedded::cull_meshlets_comp, bindings, {}, constants, entries});
  context.graph.add(name, gpu::Dispatch{embedded::size_lists_comp, bindings});
  context.graph.add(name, gpu::Dispatch{embedded::fill_lists_comp, bindings, {}, {}, entries});
}

const gpu::Buffer& makeDepthPyramid(const Context& context) {
  constexpr size_t kCellsPerTile = ((1U << (2 * kPyramidLevels)) - 1) / 3;
  const ivec2 tiles = pyramidTiles(context);
  return context.graph.buffer("pyramid", sizeof(float) * kCellsPerTile * tiles.x * tiles.y);
}

void addDepthPyramid(const Context& context, const gpu::Bindings& targets, const gpu::Buffer& pyramid) {
  context.graph.add("depth pyramid", gpu::Dispatch{embedded::build_pyramid_comp,
                                                   context.shared + targets + gpu::Bindings{pyramid},
                                                   {pyramidTiles(context) * (kPyramidTile / 4), 1},
                                                   {context.usesCompute()}});
}

}  // namespace sylva::render
