#include "studio/view/easel.h"

#include <thread>

#include "assets/cache.h"
#include "studio/tree/sketch.h"

namespace sylva::studio {
namespace {

/// With no GPU: the most pixels in a picture, and how many of them each core draws in a frame, at rest and in a draft.
constexpr float kMostOnCpu = 1e6F;
constexpr float kFinePerCore = 80e3F;
constexpr float kDraftPerCore = 27e3F;
constexpr float kMostInDraft = 200e3F;

/// The share of each side that leaves at most that many pixels.
float shareFor(ivec2 size, float pixels) {
  return std::min(std::sqrt(pixels / static_cast<float>(size.x * size.y)), 1.0F);
}

ivec2 shrunk(ivec2 size, float pixels) { return glm::max(ivec2(vec2(size) * shareFor(size, pixels)), 1); }

}  // namespace

Easel::Easel(std::shared_ptr<gpu::Device> device, const Wish& wish) : device_(std::move(device)), site_(wish.site) {
  Wish lit = wish;
  lit.view = DebugView::Final;
  fine_ = {nullptr, optionsOf(lit, false), wish.environment};
  RenderOptions first = fine_.options;
  first.sketchVertices = wish.subject == Subject::Tree ? kSketchVertices : 0;
  fine_.renderer = std::make_unique<Renderer>(*device_, site_->world, wish.environment, first, cachedProbes);
  // A first frame compiles shaders and draws the far shadows.
  Picture unseen;
  paint(wish, false, unseen);
  if (device_->adapter().isCpu()) paint(wish, true, unseen);
}

RenderOptions Easel::optionsOf(const Wish& wish, bool draft) const {
  RenderOptions options{wish.size, wish.settings, wish.view, wish.camera.focus.isOn()};
  options.settings.forceLevel = -1;
  if (!device_->adapter().isCpu()) return options;
  const auto cores = static_cast<float>(std::max(std::thread::hardware_concurrency(), 1U));
  options.size = shrunk(wish.size, draft ? std::min(kDraftPerCore * cores, kMostInDraft) : kMostOnCpu);
  // TAAU brings the detail back, and no frame is so long that the next move must wait for it.
  options.settings.scale = draft ? 1 : shareFor(options.size, kFinePerCore * cores);
  if (draft) options.settings.quality = Quality::Low;
  options.hurried = draft && wish.subject == Subject::Forest;
  return options;
}

Renderer& Easel::ready(const Wish& wish, bool draft) {
  fine_.renderer->setEnvironment(wish.environment);
  if (wish.sketch && std::exchange(sketch_, wish.sketch) != wish.sketch) fine_.renderer->sketch(site_->world, *sketch_);
  Canvas& canvas = draft ? draft_ : fine_;
  const RenderOptions options = optionsOf(wish, draft);
  if (!canvas.renderer || options != canvas.options || !sameFrame(wish.environment, canvas.environment)) {
    canvas = {std::make_unique<Renderer>(*fine_.renderer, site_->world, options), options, wish.environment};
  }
  const int level = wish.settings.forceLevel;
  if (std::exchange(canvas.forcedLevel, level) != level) canvas.renderer->forceLevel(level);
  return *canvas.renderer;
}

void Easel::paint(const Wish& wish, bool draft, Picture& picture) {
  Renderer& renderer = ready(wish, draft);
  if (std::exchange(lastWasDraft_, draft) && !draft) renderer.resume();
  renderer.draw(wish.camera, wish.time);
  renderer.readPicture(picture.image);
  picture.wish = wish;
  const std::span<const gpu::PassTime> times = renderer.waitForSlot();
  picture.times.assign(times.begin(), times.end());
}

Image<Rgba8> Easel::still(const Wish& wish, ivec2 size) {
  fine_.renderer->setEnvironment(wish.environment);
  const RenderOptions options{size, wish.settings, wish.view, wish.camera.focus.isOn()};
  return Renderer(*fine_.renderer, site_->world, options)
      .still(wish.camera, wish.time, samplesOfStill(options, device_->adapter()));
}

}  // namespace sylva::studio
