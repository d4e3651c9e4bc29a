#include "render/probes/tracer.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "shaders.h"

namespace sylva::render {
namespace {

constexpr int kGroupSide = 8;
constexpr uvec3 kCanopyGroups{kTileCanopyCells / kGroupSide, kTileCanopyCells / kGroupSide, kCanopyLayers* kStepTiles};

/// Four half floats.
using Texel = uvec2;

}  // namespace

ProbeTracer::ProbeTracer(gpu::Device& device, const DrawnScene& scene, const Daylight& sun, const Image<float>& land,
                         const PropTree& props, int mostRays)
    : graph_(device), grid_(scene.data.grid) {
  const auto volume = [this](const char* name, VkFormat format, const ivec3& size) {
    return &graph_.texture(
        name, {format, ivec2(size), gpu::Writer::Compute, gpu::Sampling::Linear, gpu::Shape::Volume, size.z});
  };
  constexpr VkFormat kHalves = VK_FORMAT_R16G16B16A16_SFLOAT;
  const ivec3 slabs(grid_.tiles * kTileColumns, grid_.layers * kProbeSlabs);
  const ivec3 cells(grid_.tiles * kTileCanopyCells, kCanopyLayers);
  raw_ = volume("rawProbes", kHalves, slabs);
  smooth_ = volume("smoothProbes", kHalves, slabs);
  staged_ = &graph_.buffer("stagedTiles", sizeof(CanopyTile) * kStepTiles * gpu::kFrameSlots, gpu::Memory::Upload);
  const gpu::Texture& ground = graph_.texture("gridGround", {VK_FORMAT_R32_SFLOAT, grid_.tiles * kTileGroundCells + 1});
  const gpu::Texture& extinctions = *volume("extinctions", VK_FORMAT_R16G16_SFLOAT, cells);
  const gpu::Texture& albedos = *volume("canopyAlbedos", VK_FORMAT_R8G8B8A8_UNORM, cells);
  bindings_ = {
      {"probes", *smooth_}, ground, extinctions, albedos, graph_.upload("landHeights", VK_FORMAT_R32_SFLOAT, land)};

  const gpu::Buffer& step = graph_.input("probeStep", sizeof(ProbeStep));
  const gpu::Bindings all = scene.bindings + sun.bindings() + bindings_ +
                            gpu::Bindings{step,
                                          *raw_,
                                          *smooth_,
                                          *staged_,
                                          {"movedScene", *scene.block},
                                          {"newGround", ground},
                                          {"newExtinctions", extinctions},
                                          {"newAlbedos", albedos},
                                          graph_.upload("propNodes", props.nodes),
                                          graph_.upload("propTriangles", props.triangles),
                                          *volume("canopyGlow", kHalves, cells),
                                          graph_.texture("groundGlow", {.size = ivec2(cells)}),
                                          graph_.scratch("rays", sizeof(Texel) * kStepTiles * kTileColumns *
                                                                     kTileColumns * grid_.layers * mostRays)};
  const auto add = [&](std::string_view shader, size_t groups) {
    graph_.add("step", gpu::Dispatch{shader, all, {}, {!props.triangles.empty()}, {&step, groups}});
  };
  if (grid_.trustedRange > 0) add(embedded::move_grid_comp, offsetof(ProbeStep, moveGroups));
  add(embedded::fill_tiles_comp, offsetof(ProbeStep, fillGroups));
  add(embedded::trace_rays_comp, offsetof(ProbeStep, rayGroups));
  add(embedded::gather_rays_comp, offsetof(ProbeStep, probeGroups));
  add(embedded::smooth_probes_comp, offsetof(ProbeStep, smoothGroups));
  add(embedded::light_canopy_comp, offsetof(ProbeStep, lightGroups));
}

void ProbeTracer::move(ivec2 firstTile) {
  constexpr uint32_t kSlidingGroups = 2048;
  const ivec2 way = firstTile - std::exchange(grid_.firstTile, firstTile);
  if (way == ivec2(0)) return;
  const bool slides = std::abs(way.x) + std::abs(way.y) == 1;
  run({.moveGroups = {slides ? kSlidingGroups : 1, 1, 1}, .firstTile = firstTile, .slide = slides ? way : ivec2(0)});
}

void ProbeTracer::fill(std::span<const ivec2> tiles, size_t first, std::span<const CanopyTile> canopies) {
  waitForSlot();
  const auto staged = static_cast<uint32_t>(steps_ % gpu::kFrameSlots * kStepTiles);
  for (size_t i = 0; i < kStepTiles; ++i) {
    std::memcpy(&staged_->mapped()[(staged + i) * sizeof(CanopyTile)], &canopies[std::min(first + i, tiles.size() - 1)],
                sizeof(CanopyTile));
  }
  run({.fillGroups = kCanopyGroups, .staged = staged}, tiles, first);
}

void ProbeTracer::trace(std::span<const ivec2> tiles, size_t first, const Tracing& tracing) {
  constexpr int kAcross = kTileColumns / kGroupSide;
  const int layers = tracing.rays > 0 || tracing.putsOut ? grid_.layers * kStepTiles : 0;
  run({.lightGroups = kCanopyGroups,
       .rayGroups = uvec3(kAcross, kAcross, layers * tracing.rays),
       .probeGroups = uvec3(kAcross, kAcross, layers),
       .smoothGroups = uvec3(kAcross + 1, kAcross + 1, layers),
       .rays = tracing.rays,
       .seed = tracing.seed,
       .newSun = tracing.newSun,
       .kept = tracing.kept},
      tiles, first);
}

void ProbeTracer::run(ProbeStep step, std::span<const ivec2> tiles, size_t first) {
  // An odd tile out is done twice over, to the same end.
  if (!tiles.empty()) step.tiles = {tiles[first], tiles[std::min(first + 1, tiles.size() - 1)]};
  waitForSlot();
  graph_.run(std::as_bytes(std::span(&step, 1)));
  ++steps_;
  ++stepsRunning_;
}

void ProbeTracer::waitForSlot() {
  if (stepsRunning_ < gpu::kFrameSlots) return;
  graph_.waitForSlot();
  --stepsRunning_;
  for (const gpu::PassTime& time : graph_.times()) milliseconds_ += time.milliseconds;
}

void ProbeTracer::finish() {
  graph_.finish();
  stepsRunning_ = 0;
  milliseconds_ = 0;
}

double ProbeTracer::takeMilliseconds() { return std::exchange(milliseconds_, 0); }

std::string ProbeTracer::save() const {
  const std::vector<Texel> texels = smooth_->downloadAll<Texel>();
  return {reinterpret_cast<const char*>(texels.data()), texels.size() * sizeof(Texel)};
}

void ProbeTracer::load(std::string_view bytes) {
  const std::span<const std::byte> texels = std::as_bytes(std::span(bytes));
  raw_->uploadLevels({&texels, 1});
  smooth_->uploadLevels({&texels, 1});
}

}  // namespace sylva::render
