#include "render/probes/probes.h"

#include <algorithm>
#include <future>
#include <utility>

#include "render/probes/canopy.h"
#include "render/probes/props.h"
#include "shaders.h"

namespace sylva::render {
namespace {

constexpr int kGroupSide = 8;
/// Only the last sweep's noise shows, so the others take this many times fewer rays.
constexpr int kEarlyThrift = 8;
constexpr int kFewestRays = 6;

using Texel = uvec2;

gpu::TextureInfo volume(VkFormat format, gpu::Writer writer, const ivec3& size) {
  return {format, ivec2(size), writer, gpu::Sampling::Linear, gpu::Shape::Volume, size.z};
}

template <typename Element>
std::string_view bytesOf(const Element* first, size_t count) {
  return {reinterpret_cast<const char*>(first), count * sizeof(Element)};
}

template <typename Element>
std::string_view bytesOf(const std::vector<Element>& elements) {
  return bytesOf(elements.data(), elements.size());
}

/// Calls `visit(index)` with the first texel of each of a tile's rows, in a volume of the whole grid.
template <typename Visit>
void visitRows(const ProbeGrid& grid, ivec2 tile, Visit visit) {
  const ivec2 columns = grid.tiles * kTileColumns;
  for (size_t slice = 0; slice < static_cast<size_t>(grid.layers) * kProbeSlabs; ++slice) {
    const ivec2 first = tile * kTileColumns;
    for (int row = first.y; row < first.y + kTileColumns; ++row) visit((slice * columns.y + row) * columns.x + first.x);
  }
}

std::vector<ivec2> tilesOf(const ProbeGrid& grid) {
  std::vector<ivec2> tiles;
  for (int y = 0; y < grid.tiles.y; ++y) {
    for (int x = 0; x < grid.tiles.x; ++x) tiles.emplace_back(x, y);
  }
  return tiles;
}

}  // namespace

Probes::Probes(gpu::Device& device, const World& world, const DrawnScene& scene, const Daylight& sun, int rays,
               int bounces, const ProbeStore& store)
    : graph_(device), grid_(scene.data.grid), rays_(rays), bounces_(bounces), tiles_(tilesOf(grid_)) {
  // What is much smaller than a probe's square is left to GTAO.
  auto building = std::async(std::launch::async, [&] { return buildPropTree(world, 0.6F * grid_.spacing); });
  const Canopy canopy = buildCanopy(world, grid_);
  const PropTree props = building.get();
  const Image<float> land = world.ground.surround.pixels.empty() ? Image<float>(1, 1) : world.ground.surround;
  const auto uploaded = [&](const char* name, VkFormat format, const auto& cells) -> const gpu::Texture& {
    gpu::Texture& texture = graph_.texture(name, volume(format, gpu::Writer::Upload, canopy.size));
    texture.upload(cells);
    return texture;
  };
  constexpr VkFormat kHalves = VK_FORMAT_R16G16B16A16_SFLOAT;
  const ivec3 slabs(grid_.tiles * kTileColumns, grid_.layers * kProbeSlabs);
  raw_ = &graph_.texture("rawProbes", volume(kHalves, gpu::Writer::Compute, slabs));
  smooth_ = &graph_.texture("smoothProbes", volume(kHalves, gpu::Writer::Compute, slabs));
  bindings_ = {{"probes", *smooth_},
               graph_.upload("gridGround", VK_FORMAT_R32_SFLOAT, canopy.ground),
               graph_.upload("landHeights", VK_FORMAT_R32_SFLOAT, land),
               uploaded("extinctions", VK_FORMAT_R16G16_SFLOAT, canopy.extinctions),
               uploaded("canopyAlbedos", VK_FORMAT_R8G8B8A8_UNORM, canopy.albedos)};
  addPasses(
      scene.bindings + sun.bindings() + bindings_ +
          gpu::Bindings{
              *raw_, *smooth_, graph_.upload("propNodes", props.nodes), graph_.upload("propTriangles", props.triangles),
              graph_.texture("canopyGlow", volume(kHalves, gpu::Writer::Compute, canopy.size)),
              graph_.texture("groundGlow", {.size = ivec2(canopy.size)}),
              graph_.scratch("rays", sizeof(Texel) * kStepTiles * kTileColumns * kTileColumns * grid_.layers * rays)},
      !props.triangles.empty());

  if (!store) {
    bake();
    return;
  }
  const std::array counts{rays, bounces, kEarlyThrift, kFewestRays};
  const std::array inputs{embedded::trace_rays_comp,
                          embedded::gather_rays_comp,
                          embedded::smooth_probes_comp,
                          embedded::light_canopy_comp,
                          bytesOf(counts.data(), counts.size()),
                          bytesOf(&scene.data.groundSize, 1),
                          bytesOf(&scene.data.landReach, 1),
                          bytesOf(&scene.data.landIsWooded, 1),
                          bytesOf(&grid_, 1),
                          bytesOf(&sun.data(), 1),
                          bytesOf(sun.softSky().pixels),
                          bytesOf(scene.macro.pixels),
                          bytesOf(land.pixels),
                          bytesOf(canopy.ground.pixels),
                          bytesOf(canopy.extinctions),
                          bytesOf(canopy.albedos),
                          bytesOf(props.triangles)};
  const std::string bytes = store(inputs, [this] {
    bake();
    return save();
  });
  if (!canopyIsLit_) load(bytes);
}

void Probes::addPasses(const gpu::Bindings& bindings, bool hasProps) {
  const gpu::Buffer& step = graph_.input("probeStep", sizeof(ProbeStep));
  const gpu::Bindings all = bindings + gpu::Bindings{step};
  const gpu::Constants constants{hasProps};
  const gpu::Indirect probes{&step, offsetof(ProbeStep, probeGroups)};
  graph_.add("rays", gpu::Dispatch{embedded::trace_rays_comp, all, {}, constants, {&step, 0}});
  graph_.add("gather", gpu::Dispatch{embedded::gather_rays_comp, all, {}, constants, probes});
  graph_.add(
      "smooth",
      gpu::Dispatch{embedded::smooth_probes_comp, all, {}, constants, {&step, offsetof(ProbeStep, smoothGroups)}});
  graph_.add("light", gpu::Dispatch{embedded::light_canopy_comp,
                                    all,
                                    {kTileCanopyCells, kTileCanopyCells, kCanopyLayers * kStepTiles},
                                    constants});
}

ProbeStep Probes::tracing(int rays, uint32_t seed) const {
  constexpr int kAcross = kTileColumns / kGroupSide;
  const int layers = grid_.layers * kStepTiles;
  return {.rayGroups = uvec3(kAcross, kAcross, layers * rays),
          .probeGroups = uvec3(kAcross, kAcross, layers),
          .smoothGroups = uvec3(kAcross + 1, kAcross + 1, layers),
          .rays = rays,
          .seed = seed};
}

void Probes::run(ProbeStep step, size_t first) {
  // An odd tile out is done twice over, to the same end.
  step.tiles = {tiles_[first], tiles_[std::min(first + 1, tiles_.size() - 1)]};
  graph_.run(std::as_bytes(std::span(&step, 1)));
}

void Probes::sweep(const ProbeStep& step) {
  for (size_t first = 0; first < tiles_.size(); first += kStepTiles) run(step, first);
}

void Probes::bake() {
  tiles_ = tilesOf(grid_);
  ProbeStep dark = tracing(0, 0);
  dark.newSun = 1;
  sweep(dark);
  for (int bounce = bounces_; bounce > 0; --bounce) {
    sweep(tracing(std::max(rays_ / kEarlyThrift, kFewestRays), bounce));
  }
  sweep(tracing(rays_, 0));
  graph_.finish();
  stepsBehind_ = 0;
  canopyIsLit_ = settled_ = true;
}

void Probes::sunHasMoved(const vec3& eye) {
  if (!std::exchange(canopyIsLit_, true)) sweep({.newSun = 1});
  if (stepsBehind_ == 0) {
    const vec2 here = gridUv(grid_, {eye.x, eye.z}) * vec2(grid_.tiles) - 0.5F;
    std::ranges::sort(tiles_, {}, [&](ivec2 tile) { return glm::distance(vec2(tile), here); });
    nextTile_ = 0;
  }
  // One sweep brings the new sun to the canopy, and each of the rest a bounce.
  stepsBehind_ = (bounces_ + 1) * ((tiles_.size() + 1) / kStepTiles);
  settled_ = false;
}

bool Probes::follow() {
  if (stepsBehind_ == 0) return false;
  --stepsBehind_;
  ProbeStep step = tracing(rays_, 0);
  step.newSun = 1;
  run(step, nextTile_);
  nextTile_ = nextTile_ + kStepTiles < tiles_.size() ? nextTile_ + kStepTiles : 0;
  return true;
}

void Probes::settle() {
  if (!settled_) bake();
}

std::string Probes::save() const {
  const std::vector<Texel> texels = smooth_->downloadAll<Texel>();
  std::string bytes;
  for (const ivec2& tile : tilesOf(grid_)) {
    const ivec2 inWorld = grid_.firstTile + tile;
    bytes += bytesOf(&inWorld, 1);
    visitRows(grid_, tile, [&](size_t first) { bytes += bytesOf(&texels[first], kTileColumns); });
  }
  return bytes;
}

void Probes::load(std::string_view bytes) {
  const auto take = [&bytes](auto* into, size_t count) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(into), count * sizeof *into));
  };
  std::vector<Texel> texels(tiles_.size() * kTileColumns * kTileColumns * grid_.layers * kProbeSlabs);
  while (!bytes.empty()) {
    ivec2 inWorld(0);
    take(&inWorld, 1);
    visitRows(grid_, inWorld - grid_.firstTile, [&](size_t first) { take(&texels.at(first), kTileColumns); });
  }
  raw_->upload(texels);
  smooth_->upload(texels);
}

}  // namespace sylva::render
