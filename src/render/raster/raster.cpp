#include "render/raster/raster.h"

#include <cstdlib>

#include "shaders.h"

namespace sylva::render {
namespace {

static_assert(static_cast<uint32_t>(Rasterizer::Hardware) == kRasterHardware);
static_assert(static_cast<uint32_t>(Rasterizer::Compute) == kRasterCompute);
static_assert(static_cast<uint32_t>(Rasterizer::Split) == kRasterSplit);

constexpr size_t kQueuedTriangleBytes = 64;
constexpr uint32_t kTilesPerQueuedTriangle = 4;
constexpr int kTileInvocations = 1 << 20;

gpu::RasterPass hardwarePass(const Culled& culled, Phase phase, const RasterTargets& targets,
                             const gpu::Bindings& bindings) {
  const uint32_t shadow = culled.views == Views::Shadows;
  const std::string_view fragment = shadow ? embedded::write_depth_frag : embedded::write_id_frag;
  const gpu::Draw solid{{embedded::hardware_vert, fragment, true},
                        bindings,
                        {shadow, 1, false},
                        {culled.state, offsetof(CullState, solidDraw)}};
  const gpu::Draw thin{{embedded::hardware_vert, fragment, false},
                       bindings,
                       {shadow, 2, true},
                       {culled.state, offsetof(CullState, thinDraw)}};
  return {targets.ids, targets.depth, phase == Phase::Early, {solid, thin}};
}

}  // namespace

gpu::Bindings RasterTargets::bindings() const {
  gpu::Bindings named{*depth, {"computeTarget", *compute}, {"computeShadows", *compute}};
  if (ids) named.emplace_back(*ids);
  return named;
}

RasterTargets makeRasterTargets(const Context& context, Views views) {
  gpu::FrameGraph& graph = context.graph;
  gpu::TextureInfo depth{VK_FORMAT_D32_SFLOAT, context.options.size, gpu::Writer::Rasterizer, gpu::Sampling::Nearest};
  gpu::TextureInfo ids = depth;
  ids.format = VK_FORMAT_R32_UINT;
  const bool camera = views == Views::Camera;
  if (!camera) {
    depth.size = ivec2(tierOf(context.options.settings.quality).shadowSize);
    depth.shape = gpu::Shape::Array;
    depth.depth = kShadowViews;
  }
  const size_t pixels = context.usesCompute() ? static_cast<size_t>(depth.size.x) * depth.size.y * depth.depth : 0;
  return {camera ? &graph.texture("hardwareIds", ids) : nullptr, &graph.texture("hardwareDepth", depth),
          &graph.buffer("compute", pixels * (camera ? sizeof(uint64_t) : sizeof(uint32_t)))};
}

TileQueue makeTileQueue(const Context& context) {
  const size_t triangles = context.usesCompute() ? context.options.tileQueueSize : 0;
  const gpu::Buffer& sizes = context.graph.buffer("queueSizes", sizeof(uvec2));
  return {&sizes,
          {sizes, context.graph.buffer("queuedTriangles", triangles * kQueuedTriangleBytes),
           context.graph.buffer("queuedTiles", triangles * kTilesPerQueuedTriangle * sizeof(uvec2))}};
}

void addRaster(const Context& context, const Culled& culled, Phase phase, const RasterTargets& targets,
               const TileQueue& queue) {
  gpu::FrameGraph& graph = context.graph;
  const bool shadow = culled.views == Views::Shadows;
  const std::string name = shadow ? "shadow raster" : "raster";
  const gpu::Bindings lists = context.shared + culled.bindings;
  graph.add(name + " (hardware)", hardwarePass(culled, phase, targets, lists));
  if (!context.usesCompute()) return;

  const gpu::Bindings bindings = lists + targets.bindings() + queue.bindings;
  const uint32_t triangles = context.options.tileQueueSize;
  const gpu::Constants constants{shadow, triangles, triangles * kTilesPerQueuedTriangle,
                                 static_cast<uint32_t>(getenv("TUNE_BOX") ? atoi(getenv("TUNE_BOX")) : 128)};
  const gpu::Indirect meshlets{culled.state, offsetof(CullState, computeGroups)};
  graph.addClear(name + " (meshlets)", *queue.sizes);
  graph.add(name + " (meshlets)", gpu::Dispatch{embedded::draw_meshlets_comp, bindings, {}, constants, meshlets});
  graph.add(name + " (tiles)", gpu::Dispatch{embedded::draw_tiles_comp, bindings, {kTileInvocations, 1, 1}, constants});
}

}  // namespace sylva::render
