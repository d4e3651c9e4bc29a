#include "render/renderer.h"

#include <algorithm>
#include <glm/gtx/component_wise.hpp>
#include <glm/packing.hpp>
#include <utility>

#include "core/error.h"
#include "render/frame.h"
#include "render/probes/probes.h"
#include "render/scene/sketch.h"
#include "render/views.h"

namespace sylva {
namespace {

/// NVIDIA's data-centre GPUs have almost no raster hardware.
bool isComputeCard(std::string_view name) {
  constexpr std::array<std::string_view, 6> kCards{" A100", " H100", " H200", "GH200", " B200", "GB200"};
  return std::ranges::any_of(kCards, [&](std::string_view card) { return name.find(card) != std::string_view::npos; });
}

RenderOptions suitToDevice(RenderOptions options, const gpu::Adapter& adapter) {
  checkPictureFits(adapter, options);
  const size_t pixels = static_cast<size_t>(options.drawnSize().x) * options.drawnSize().y;
  const bool fits = pixels * sizeof(uint64_t) <= adapter.limits.maxStorageBufferRange;
  Rasterizer& rasterizer = options.settings.rasterizer;
  if (rasterizer == Rasterizer::Auto) {
    const bool hardware = !adapter.hasAtomics64 || !fits || (adapter.isCpu() && !options.hurried);
    // A hurried picture is small, so on a CPU it waits for vertices, which only compute shares among the cores.
    const Rasterizer other = isComputeCard(adapter.name) || adapter.isCpu() ? Rasterizer::Compute : Rasterizer::Split;
    rasterizer = hardware ? Rasterizer::Hardware : other;
  }
  if (rasterizer != Rasterizer::Hardware && (!adapter.hasAtomics64 || !fits)) {
    throw Error("render.rasterizer: {} has {}; use \"hardware\" or \"auto\"", adapter.name,
                fits ? "no 64-bit atomics" : "no buffer large enough to rasterize this size in compute");
  }
  return options;
}

/// A CPU would take minutes over a GPU's rays.
int probeRaysOf(const ProbeSettings& settings, Quality quality, const gpu::Adapter& adapter) {
  return settings.rays > 0 ? std::max(settings.rays, 16) : tierOf(quality).probeRays / (adapter.isCpu() ? 3 : 1);
}

auto skyOf(const Environment& e) {
  return std::tie(e.sunElevation, e.sunAzimuth, e.sunEnergy, e.sunAngularDistance, e.cloudCover, e.cloudSeed);
}

template <typename To, typename From, typename Convert>
Image<To> convert(const Image<From>& image, Convert toPixel) {
  Image<To> converted(image.width, image.height);
  std::ranges::transform(image.pixels, converted.pixels.begin(), toPixel);
  return converted;
}

}  // namespace

void checkPictureFits(const gpu::Adapter& adapter, const RenderOptions& options) {
  const ivec2 size = options.size;
  const VkPhysicalDeviceLimits& limits = adapter.limits;
  const uint32_t side = std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
  if (std::cmp_greater(glm::compMax(size), side)) {
    throw Error("--size {}x{}: {} draws at most {} pixels a side", size.x, size.y, adapter.name, side);
  }
  // The targets' bytes for each pixel, and a little under what a small world takes beside them.
  const auto pixels = [](ivec2 sides) { return static_cast<double>(sides.x) * sides.y; };
  const double bytes = 80 * pixels(options.drawnSize()) + 32 * pixels(options.blendedSize()) + 8 * pixels(size) +
                       8 * shading::kShadowLayers * pixels(ivec2(options.shadowSize()));
  constexpr double kGibibyte = 1U << 30U;
  if (bytes > static_cast<double>(adapter.memorySize)) {
    throw Error(
        "--size {}x{}: that needs more than {:.1f} GiB, and {} has {:.1f}; lower it, or render.scaling_3d_scale",
        size.x, size.y, bytes / kGibibyte, adapter.name, static_cast<double>(adapter.memorySize) / kGibibyte);
  }
}

bool sameFrame(const Environment& a, const Environment& b) {
  const auto passesOf = [](const Environment& e) {
    const Glow& glow = e.response.glow;
    return std::tie(e.volumetricFog.enabled, glow.enabled, glow.quality, glow.mapStrength);
  };
  return passesOf(a) == passesOf(b);
}

int samplesOfStill(const RenderOptions& options, const gpu::Adapter& adapter) {
  // A CPU takes seconds over each.
  constexpr int kMostOnCpu = 8;
  return adapter.isCpu() ? std::min(options.tier().samples, kMostOnCpu) : options.tier().samples;
}

/// What all pictures of a world share.
struct Renderer::Shared {
  Shared(gpu::Device& device, const World& world, const Environment& given, const RenderOptions& options,
         const ProbeStore& store)
      : environment(given),
        hasPanorama(!world.panorama.pixels.empty()),
        owner(device),
        scene(render::uploadScene(owner, world, given, options)),
        daylight(owner, world, computeSky(given, world.panorama)) {
    if (!needsLight(options.view)) return;
    probes.emplace(device, world, scene, daylight,
                   probeRaysOf(given.probes, options.settings.quality, device.adapter()), given.probes.bounces, store);
  }

  Environment environment;
  bool hasPanorama;
  gpu::FrameGraph owner;
  render::DrawnScene scene;
  render::Daylight daylight;
  std::optional<render::Probes> probes;
  vec3 eye{0};
  /// How many times the environment has changed, and a model.
  size_t weathers = 0;
  size_t sketches = 0;
};

struct Renderer::State {
  State(std::shared_ptr<Shared> given, const World& world, const RenderOptions& suited)
      : shared(std::move(given)),
        options(suited),
        graph(shared->owner.device()),
        planner(options, shared->environment, shared->daylight.data().toSun, shared->scene.low, shared->scene.high) {
    const gpu::Bindings frame{graph.input("frame", sizeof(shading::FrameData))};
    outputs =
        render::addFrame({graph, shared->scene, options, frame + shared->scene.bindings + shared->daylight.bindings()},
                         shared->probes ? shared->probes->bindings() : gpu::Bindings(), world, shared->environment);
    times = graph.times();
    times.push_back({"probes following"});
  }

  void catchUp() {
    if (std::exchange(sketches, shared->sketches) != shared->sketches) planner.reshape();
    if (std::exchange(weathers, shared->weathers) == shared->weathers) return;
    planner.setEnvironment(shared->environment);
    planner.setSun(shared->daylight.data().toSun);
  }

  Image<vec3> readRadiance(const gpu::Texture& texture) {
    return convert<vec3>(read<uvec2>(texture), [](uvec2 halves) {
      return vec3(glm::unpackHalf2x16(halves.x), glm::unpackHalf2x16(halves.y).x) / shading::kRadianceScale;
    });
  }

  template <typename Pixel>
  Image<Pixel> read(const gpu::Texture& texture, int layer = 0) {
    graph.finish();
    return texture.download<Pixel>(layer);
  }

  template <typename Value>
  Value read(const gpu::Buffer& buffer) {
    graph.finish();
    Value value{};
    buffer.download(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  std::shared_ptr<Shared> shared;
  RenderOptions options;
  gpu::FrameGraph graph;
  render::FramePlanner planner;
  std::vector<gpu::PassTime> times;
  render::FrameOutputs outputs{};
  size_t frames = 0;
  /// The shared counts, when the planner last caught up.
  size_t weathers = 0;
  size_t sketches = 0;
};

Renderer::Renderer(gpu::Device& device, const World& world, const Environment& environment,
                   const RenderOptions& options, const ProbeStore& store) {
  const RenderOptions suited = suitToDevice(options, device.adapter());
  state_ = std::make_unique<State>(std::make_shared<Shared>(device, world, environment, suited, store), world, suited);
}

Renderer::Renderer(const Renderer& other, const World& world, const RenderOptions& options)
    : state_(std::make_unique<State>(other.state_->shared, world,
                                     suitToDevice(options, other.state_->graph.device().adapter()))) {}

Renderer::~Renderer() = default;

void Renderer::draw(const Camera& camera, float time) {
  Shared& shared = *state_->shared;
  state_->catchUp();
  if (shared.probes && shared.probes->follow(camera.position)) state_->planner.relight();
  shared.eye = camera.position;
  ++state_->frames;
  state_->graph.run(std::as_bytes(std::span(&state_->planner.plan(camera, time), 1)));
}

void Renderer::lightAbout(const vec3& eye) {
  if (state_->shared->probes) state_->shared->probes->settle(eye);
}

void Renderer::cut() { state_->planner.cut({}); }

void Renderer::resume() { state_->planner.resume(); }

void Renderer::setEnvironment(const Environment& environment) {
  Shared& shared = *state_->shared;
  if (environment == shared.environment) return;
  if (skyOf(environment) != skyOf(shared.environment) && !shared.hasPanorama) {
    shared.daylight.update(computeSky(environment));
    if (shared.probes) shared.probes->sunHasMoved(shared.eye);
  }
  render::updateAir(shared.scene, environment);
  shared.environment = environment;
  ++shared.weathers;
}

bool Renderer::sketch(const World& world, const TreeModel& tree) {
  ++state_->shared->sketches;
  return render::uploadSketch(state_->shared->scene, world, tree);
}

void Renderer::forceLevel(int level) { state_->planner.forceLevel(level); }

void Renderer::holdExposure(std::optional<float> stops) { state_->planner.holdExposure(stops); }

float Renderer::meteredStops() {
  const gpu::Buffer* meter = state_->outputs.meter;
  return meter ? state_->read<float>(*meter) : 0;
}

void Renderer::settle(const Camera& camera, float time, int samples, const std::optional<vec3>& cameFrom) {
  state_->catchUp();
  state_->planner.cut(cameFrom, samples);
  lightAbout(camera.position);
  const int frames = state_->options.isTemporal() ? samples : 1;
  for (int i = 0; i < frames; ++i) draw(camera, time);
}

Image<Rgba8> Renderer::picture() { return state_->read<Rgba8>(*state_->outputs.picture); }

void Renderer::readPicture(Image<Rgba8>& reused) {
  state_->graph.finish();
  state_->outputs.picture->download(reused);
}

Image<uint32_t> Renderer::ids() { return state_->read<uint32_t>(*state_->outputs.gbuffer.ids); }

Image<float> Renderer::depths() {
  return convert<float>(state_->read<float>(*state_->outputs.gbuffer.depths),
                        [](float depth) { return kNear / depth; });
}

Image<vec2> Renderer::motions() {
  return convert<vec2>(state_->read<uvec2>(*state_->outputs.gbuffer.motions),
                       [](uvec2 halves) { return glm::unpackHalf2x16(halves.x); });
}

Image<vec3> Renderer::radiance() {
  return state_->readRadiance(*state_->outputs.blended[(state_->frames + 1) % gpu::kFrameSlots]);
}

Image<vec3> Renderer::frameRadiance() { return state_->readRadiance(*state_->outputs.lit); }

Image<float> Renderer::shadowMap(int view) { return state_->read<float>(*state_->outputs.shadowMaps, view); }

CullCounts Renderer::cullCounts() {
  using shading::CullState, shading::Quota;
  const render::FrameOutputs& outputs = state_->outputs;
  const auto culled = state_->read<CullState>(*outputs.cullState);
  const auto candidates = state_->read<Quota>(*outputs.candidateQuota);
  const auto casters = outputs.shadowCullState ? state_->read<CullState>(*outputs.shadowCullState) : CullState{};
  return {.meshlets = culled.entries.count,
          .errorStep = culled.entries.errorStep,
          .drawnLate = glm::compAdd(culled.listSizes),
          .candidates = candidates.count,
          .groveStep = candidates.errorStep,
          .bunches = state_->read<Quota>(*state_->shared->scene.bunchQuota).count,
          .casters = glm::compAdd(casters.listSizes)};
}

std::span<const gpu::PassTime> Renderer::waitForSlot() {
  state_->graph.waitForSlot();
  std::vector<gpu::PassTime>& times = state_->times;
  for (size_t i = 0; i + 1 < times.size(); ++i) times[i].milliseconds = state_->graph.times()[i].milliseconds;
  std::optional<render::Probes>& probes = state_->shared->probes;
  times.back().milliseconds = probes ? probes->takeMilliseconds() : 0;
  return times;
}

size_t Renderer::memorySize() const {
  const Shared& shared = *state_->shared;
  return state_->graph.memorySize() + shared.owner.memorySize() + (shared.probes ? shared.probes->memorySize() : 0);
}

bool Renderer::probesAreBehind() const { return state_->shared->probes && state_->shared->probes->areBehind(); }

double Renderer::probeSeconds() const { return state_->shared->probes ? state_->shared->probes->firstSeconds() : 0; }

Rasterizer Renderer::rasterizer() const { return state_->options.settings.rasterizer; }

}  // namespace sylva
