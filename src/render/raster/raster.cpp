#include "render/raster/raster.h"

#include "shaders.h"

namespace sylva::render {
namespace {

static_assert(static_cast<uint32_t>(Rasterizer::Hardware) == kRasterHardware);
static_assert(static_cast<uint32_t>(Rasterizer::Compute) == kRasterCompute);
static_assert(static_cast<uint32_t>(Rasterizer::Split) == kRasterSplit);

constexpr size_t kQueuedTriangleBytes = 64;
constexpr uint32_t kTilesPerQueuedTriangle = 4;
/// However many there are, they share out all the tiles. A CPU pays for each idle one.
constexpr int kTileInvocations = 1 << 20;
constexpr int kTileInvocationsOnCpu = 1 << 13;

gpu::RasterPass hardwarePass(const Context& context, const Culled& culled, Phase phase, const RasterTargets& targets,
                             const gpu::Bindings& bindings) {
  const uint32_t shadow = culled.views == Views::Shadows;
  gpu::RasterPass pass{targets.size};
  std::string_view meshes = embedded::write_atomic_frag;
  std::string_view impostors = meshes;
  if (!context.usesCompute()) {
    pass = {targets.size, shadow ? nullptr : targets.ids, targets.depths, phase == Phase::Early};
    meshes = shadow ? embedded::write_depth_frag : embedded::write_id_frag;
    impostors = shadow ? embedded::write_impostor_depth_frag : embedded::write_impostor_id_frag;
  }
  const Sieve& sieve = culled.sieve;
  const auto addDraw = [&](std::string_view fragment, bool oneSided) {
    const auto index = static_cast<uint32_t>(pass.draws.size());
    pass.draws.push_back({{embedded::hardware_vert, fragment, oneSided},
                          bindings + sieve.bindings,
                          {shadow, 1 + index, sieve.batchTriangles},
                          {sieve.state, offsetof(SieveState, draws) + index * sizeof(uvec4)}});
  };
  addDraw(meshes, true);
  addDraw(meshes, false);
  addDraw(impostors, false);
  return pass;
}

}  // namespace

gpu::Bindings RasterTargets::bindings() const {
  return {*ids, *depths, {"atomicPixels", *atomic}, {"atomicDepths", *atomic}};
}

RasterTargets makeRasterTargets(const Context& context, Views views) {
  const bool camera = views != Views::Shadows;
  const ivec3 size =
      camera ? ivec3(context.options.drawnSize(), 1) : ivec3(ivec2(context.options.shadowSize()), kShadowLayers);
  // Shaders name both kinds of target, so the kind that is not in use is still made, as small as can be.
  const auto attachment = [&](const char* name, VkFormat format, bool used) {
    return &context.graph.texture(
        name, {format, used ? ivec2(size) : ivec2(1), gpu::Writer::Rasterizer, gpu::Sampling::Nearest,
               camera ? gpu::Shape::Flat : gpu::Shape::Array, size.z});
  };
  const size_t pixels = context.usesCompute() ? static_cast<size_t>(size.x) * size.y * size.z : 0;
  return {size, attachment("attachedIds", VK_FORMAT_R32_UINT, camera && !context.usesCompute()),
          attachment("attachedDepths", VK_FORMAT_D32_SFLOAT, !context.usesCompute()),
          &context.graph.buffer("atomic", pixels * (camera ? sizeof(uint64_t) : sizeof(uint32_t)))};
}

TileQueue makeTileQueue(const Context& context) {
  const size_t triangles = context.usesCompute() ? context.options.tileQueueSize : 0;
  const gpu::Buffer& sizes = context.graph.buffer("queueSizes", sizeof(uvec2));
  return {&sizes,
          {sizes, context.graph.scratch("queuedTriangles", triangles * kQueuedTriangleBytes),
           context.graph.scratch("queuedTiles", triangles * kTilesPerQueuedTriangle * sizeof(uvec2))}};
}

void addRaster(const Context& context, const Culled& culled, Phase phase, const RasterTargets& targets,
               const TileQueue& queue) {
  gpu::FrameGraph& graph = context.graph;
  const bool shadow = culled.views == Views::Shadows;
  const std::string name = shadow ? "shadow raster" : culled.views == Views::Water ? "water raster" : "raster";
  const gpu::Bindings bindings = context.shared + culled.bindings + targets.bindings() + queue.bindings;
  if (context.usesCompute()) {
    const uint32_t triangles = context.options.tileQueueSize;
    const gpu::Constants constants{shadow, triangles, triangles * kTilesPerQueuedTriangle};
    const gpu::Indirect meshlets{culled.state, offsetof(CullState, computeGroups)};
    const int walkers = graph.device().adapter().isCpu() ? kTileInvocationsOnCpu : kTileInvocations;
    if (phase == Phase::Early) graph.addClear(name + " (meshlets)", *targets.atomic);
    graph.addClear(name + " (meshlets)", *queue.sizes);
    graph.add(name + " (meshlets)", gpu::Dispatch{embedded::draw_meshlets_comp, bindings, {}, constants, meshlets});
    graph.add(name + " (tiles)", gpu::Dispatch{embedded::draw_tiles_comp, bindings, {walkers, 1, 1}, constants});
  }
  addSifting(context, name + " (sieve)", culled.sieve, *culled.state, bindings, shadow);
  graph.add(name + " (hardware)", hardwarePass(context, culled, phase, targets, bindings));
}

}  // namespace sylva::render
