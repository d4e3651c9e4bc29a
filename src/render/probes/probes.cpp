#include "render/probes/probes.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <glm/gtx/component_wise.hpp>
#include <utility>

#include "core/parallel.h"
#include "shaders.h"

namespace sylva::render {
namespace {

using Clock = std::chrono::steady_clock;

/// Only the last sweep's noise shows, so the others take this many times fewer rays.
constexpr int kEarlyThrift = 8;
constexpr int kFewestRays = 6;
/// While the camera moves, the last sweep is shared among this many, so that no frame has much of it.
constexpr size_t kLastSweeps = 4;

int earlyRays(int rays) { return std::max(rays / kEarlyThrift, kFewestRays); }

size_t stepsFor(size_t tiles) { return (tiles + kStepTiles - 1) / kStepTiles; }

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

template <typename Element>
std::string_view bytesOf(const Element* first, size_t count) {
  return {reinterpret_cast<const char*>(first), count * sizeof(Element)};
}

template <typename Element>
std::string_view bytesOf(const std::vector<Element>& elements) {
  return bytesOf(elements.data(), elements.size());
}

std::vector<ivec2> tilesOf(const ProbeGrid& grid) {
  std::vector<ivec2> tiles;
  CellGrid::Block{ivec2(0), grid.tiles - 1}.forEach([&](ivec2 tile) { tiles.push_back(tile); });
  return tiles;
}

}  // namespace

Probes::Probes(gpu::Device& device, const World& world, const DrawnScene& scene, const Daylight& sun, int rays,
               int bounces, ProbeStore store)
    : scene_(scene),
      sun_(sun),
      rays_(rays),
      bounces_(bounces),
      store_(std::move(store)),
      land_(world.ground.surround.pixels.empty() ? Image<float>(1, 1) : world.ground.surround) {
  const Clock::time_point start = Clock::now();
  const ProbeGrid& grid = scene.data.grid;
  // What is much smaller than a probe's square is left to GTAO.
  auto building = std::async(std::launch::async, [&] { return buildPropTree(world, 0.6F * grid.spacing); });
  maker_ = std::make_unique<CanopyMaker>(world, scene.probePlan);
  props_ = building.get();
  tracer_ = std::make_unique<ProbeTracer>(device, scene, sun, land_, props_, rays);
  firstSeconds_ = secondsSince(start);
  if (grid.trustedRange == 0) {
    lightAfresh(grid.firstTile);
    maker_.reset();
  } else {
    worker_ = std::make_unique<CanopyWorker>(*maker_, glm::compMax(grid.tiles));
    edge_.reserve(2 * static_cast<size_t>(glm::compMax(grid.tiles)));
  }
}

vec2 Probes::firstTileFor(const vec3& eye) const {
  const ProbePlan& plan = scene_.probePlan;
  return glm::clamp(vec2(eye.x, eye.z) / tileWidth(plan.grid) - vec2(plan.grid.tiles) / 2.0F, vec2(plan.grid.firstTile),
                    vec2(plan.lastFirstTile));
}

void Probes::lightAfresh(ivec2 firstTile) {
  const Clock::time_point start = Clock::now();
  slide_ = ivec2(0);
  tracer_->move(firstTile);
  tiles_ = tilesOf(tracer_->grid());
  const auto canopies = std::make_unique_for_overwrite<CanopyTile[]>(tiles_.size());
  parallelFor(tiles_.size(), [&](size_t i) { maker_->make(firstTile + tiles_[i], canopies[i]); });
  for (size_t first = 0; first < tiles_.size(); first += kStepTiles)
    tracer_->fill(tiles_, first, {canopies.get(), tiles_.size()});

  if (const ProbeStore store = std::exchange(store_, {})) {
    const std::array counts{rays_, bounces_, kEarlyThrift, kFewestRays};
    const std::array inputs{embedded::trace_rays_comp,
                            embedded::gather_rays_comp,
                            embedded::smooth_probes_comp,
                            embedded::light_canopy_comp,
                            bytesOf(counts.data(), counts.size()),
                            bytesOf(&scene_.data.groundSize, 1),
                            bytesOf(&scene_.data.landReach, 1),
                            bytesOf(&scene_.data.landIsWooded, 1),
                            bytesOf(&tracer_->grid(), 1),
                            bytesOf(&sun_.data(), 1),
                            bytesOf(sun_.softSky().pixels),
                            bytesOf(scene_.macro.pixels),
                            bytesOf(land_.pixels),
                            bytesOf(maker_->ground().sites.pixels),
                            bytesOf(canopies.get(), tiles_.size()),
                            bytesOf(props_.triangles)};
    const std::string bytes = store(inputs, [this] {
      bake();
      return tracer_->save();
    });
    tracer_->finish();
    if (!canopyIsLit_) tracer_->load(bytes);
    stepsBehind_ = 0;
    settled_ = true;
  } else {
    bake();
  }
  if (!std::exchange(everLit_, true)) firstSeconds_ += secondsSince(start);
}

void Probes::sweep(const ProbeTracer::Tracing& tracing) {
  for (size_t first = 0; first < tiles_.size(); first += kStepTiles) tracer_->trace(tiles_, first, tracing);
}

void Probes::bake() {
  tiles_ = tilesOf(tracer_->grid());
  sweep({.newSun = true, .putsOut = true});
  for (int bounce = bounces_; bounce > 0; --bounce) sweep({earlyRays(rays_), static_cast<uint32_t>(bounce)});
  sweep({rays_});
  tracer_->finish();
  stepsBehind_ = 0;
  canopyIsLit_ = settled_ = true;
}

/// The cache holds the probes, and not the light in the canopy that tracing them again needs.
void Probes::relightCanopy() {
  if (!std::exchange(canopyIsLit_, true)) sweep({.newSun = true});
}

void Probes::sunHasMoved(const vec3& eye) {
  if (!everLit_) return;
  relightCanopy();
  if (stepsBehind_ == 0) {
    const vec2 here = gridUv(tracer_->grid(), {eye.x, eye.z}) * vec2(tracer_->grid().tiles) - 0.5F;
    std::ranges::sort(tiles_, {}, [&](ivec2 tile) { return glm::distance(vec2(tile), here); });
    nextTile_ = 0;
  }
  // One sweep brings the new sun to the canopy, and each of the rest a bounce.
  stepsBehind_ = (bounces_ + 1) * stepsFor(tiles_.size());
  settled_ = false;
}

bool Probes::follow(const vec3& eye) {
  // In tiles.
  constexpr float kLeeway = 0.6F;
  constexpr float kLostFrom = 4;
  const vec2 off = firstTileFor(eye) - vec2(tracer_->grid().firstTile);
  const float lag = glm::compMax(glm::abs(off));
  if (!everLit_ || lag > kLostFrom) {
    settle(eye);
    return true;
  }
  if (slide_ == ivec2(0) && lag > kLeeway) {
    startSlide(std::abs(off.x) == lag ? ivec2(glm::sign(off.x), 0) : ivec2(0, glm::sign(off.y)));
  }
  if (slide_ != ivec2(0)) {
    // The further they lag, the more steps a frame takes. Those tiles are not yet trusted, so no light changes.
    for (int steps = 1 << static_cast<int>(1.3F * lag); steps > 0 && slide_ != ivec2(0) && continueSlide();) --steps;
    return false;
  }
  if (stepsBehind_ == 0) return false;
  --stepsBehind_;
  tracer_->trace(tiles_, nextTile_, {.rays = rays_, .newSun = true});
  nextTile_ = nextTile_ + kStepTiles < tiles_.size() ? nextTile_ + kStepTiles : 0;
  return true;
}

void Probes::startSlide(ivec2 way) {
  relightCanopy();
  const ProbeGrid& grid = tracer_->grid();
  const ivec2 along(way.x == 0, way.y == 0);
  const int count = glm::compMax(grid.tiles * along);
  const ivec2 first = glm::max(way, 0) * (grid.tiles - 1);
  edge_.clear();
  for (int i = 0; i < 2 * count; ++i) edge_.push_back(first + along * (i % count) - way * (i / count));
  worker_->order(grid.firstTile + way + first, along, count);
  slide_ = way;
  slideSteps_ = 0;
  settled_ = false;
}

bool Probes::continueSlide() {
  const std::span<const CanopyTile> canopies = worker_->made();
  if (canopies.empty()) return false;
  const size_t fills = stepsFor(canopies.size());
  const size_t step = slideSteps_++;
  if (step == 0) {
    tracer_->move(tracer_->grid().firstTile + slide_);
  } else if (step <= fills) {
    tracer_->fill(std::span(edge_).first(canopies.size()), (step - 1) * kStepTiles, canopies);
  } else {
    // The sun, two bounces, and then the last sweeps.
    constexpr size_t kEarlySweeps = 3;
    const size_t sweep = (step - 1 - fills) / stepsFor(edge_.size());
    const size_t first = (step - 1 - fills) % stepsFor(edge_.size()) * kStepTiles;
    ProbeTracer::Tracing tracing{sweep == 0 ? 0 : earlyRays(rays_), static_cast<uint32_t>(sweep), sweep == 0};
    if (sweep >= kEarlySweeps) {
      tracing.rays = std::max(rays_ / static_cast<int>(kLastSweeps), kFewestRays);
      tracing.kept = 1 - 1.0F / static_cast<float>(1 + sweep - kEarlySweeps);
    }
    tracer_->trace(edge_, first, tracing);
    if (sweep + 1 == kEarlySweeps + kLastSweeps && first + kStepTiles >= edge_.size()) slide_ = ivec2(0);
  }
  return true;
}

void Probes::settle(const vec3& eye) {
  const ivec2 firstTile(glm::round(firstTileFor(eye)));
  if (!maker_) {
    if (!settled_) bake();
  } else if (!settled_ || firstTile != tracer_->grid().firstTile) {
    lightAfresh(firstTile);
  }
}

}  // namespace sylva::render
