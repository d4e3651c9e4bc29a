#include "render/cull/cull.h"

#include <algorithm>

#include "core/error.h"
#include "render/cull/expansion.h"
#include "shaders.h"

namespace sylva::render {
namespace {

/// Fewer than a pixel's id can name.
constexpr size_t kMaxEntries = kLargestSureBuffer / sizeof(Entry);
static_assert(kMaxEntries <= 1U << (32 - kTriangleBits));

constexpr int kPyramidTile = 4 << (kPyramidLevels - 1);

uint32_t viewCount(Views views) { return views == Views::Camera ? 1 : kShadowLayers; }

uint32_t firstView(Views views) { return views == Views::Camera ? 0 : 1; }

std::string passName(Views views) { return views == Views::Camera ? "cull" : "shadow cull"; }

struct Budgets {
  uint32_t candidates;
  uint32_t entries;
};

/// They always have room for every grove, and for all else at its coarsest, so nothing need vanish.
Budgets budgetsOf(const Context& context, Views views) {
  const DrawnScene& scene = context.scene;
  const size_t all = viewCount(views);
  const size_t sown = std::min(viewCount(views), kCascadesWithCover);
  const size_t groves = scene.groveCells * all;
  const size_t trees = groves + std::min<size_t>(context.options.treeBudget, groves * (kCellInstances - 1));
  const size_t sownSlots = scene.data.firstSprig - scene.data.firstCover + scene.data.sprigSlots;
  const size_t candidates = trees + (scene.data.cellCount - scene.groveCells) * kCellInstances * all + sownSlots * sown;
  // Trees may also take the candidates' places that the others leave, and have a meshlet each.
  const size_t least =
      std::min(candidates, groves * kCellInstances) + scene.coarsestMeshlets * all + scene.coverMeshlets * sown;
  if (least > kMaxEntries) {
    throw Error("the scene needs {} meshlets at its coarsest, and at most {} fit; lower its densities", least,
                kMaxEntries);
  }
  const size_t wanted = context.options.settings.culling ? context.options.meshletBudget : kMaxEntries;
  // A fade lists two levels.
  return {static_cast<uint32_t>(candidates),
          static_cast<uint32_t>(std::max(least, std::min({wanted, kMaxEntries, 2 * scene.finestMeshlets * all})))};
}

ivec2 pyramidTiles(const Context& context) { return (context.options.drawnSize() + kPyramidTile - 1) / kPyramidTile; }

}  // namespace

Culled addInstanceCulling(const Context& context, Views views) {
  gpu::FrameGraph& graph = context.graph;
  const SceneData& data = context.scene.data;
  const Budgets budgets = budgetsOf(context, views);
  const uint32_t cells = data.cellCount + (data.firstSprig - data.firstCover + data.sprigSlots) / kCellInstances;
  const uint32_t cellGroups = std::max(groupsFor(cells), 1U) * viewCount(views);
  const uint32_t candidateGroups = groupsFor(budgets.candidates);
  // An entry that needs clipping is in two lists.
  const size_t listed = 2 * size_t{budgets.entries};

  Culled culled{views, &graph.buffer("state", sizeof(CullState)),
                &graph.scratch("entries", budgets.entries * sizeof(Entry))};
  culled.candidates = &graph.buffer("candidateQuota", sizeof(Quota));
  culled.sieve = makeSieve(context, budgets.entries);
  culled.bindings = {*culled.state,
                     *culled.entries,
                     graph.scratch("candidates", sizeof(uint32_t) * budgets.candidates),
                     graph.scratch("placements", sizeof(Placement) * candidateGroups * kCullGroup),
                     graph.scratch("routes", sizeof(uint32_t) * budgets.entries),
                     graph.buffer("counts", sizeof(uvec4) * groupsFor(budgets.entries)),
                     graph.scratch("lists", sizeof(uint32_t) * listed)};
  const std::string name = passName(views);
  addExpansion(context, name,
               {embedded::expand_cells_comp, culled.bindings, &fixedQuota(context, cellGroups), culled.candidates,
                cellGroups, budgets.candidates, kCullGroup, firstView(views)});
  culled.bindings = culled.bindings + addExpansion(context, name,
                                                   {embedded::expand_instances_comp, culled.bindings, culled.candidates,
                                                    culled.state, candidateGroups, budgets.entries});
  return culled;
}

void addMeshletCulling(const Context& context, const Culled& culled, Phase phase, const gpu::Buffer& pyramid) {
  const gpu::Bindings bindings = context.shared + culled.bindings + gpu::Bindings{pyramid};
  const gpu::Indirect entries = groupsOf(*culled.state);
  const RenderSettings& settings = context.options.settings;
  const gpu::Constants constants{firstView(culled.views), settings.culling, static_cast<uint32_t>(settings.rasterizer),
                                 phase == Phase::Late};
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
