#include "studio/view/easel.h"

#include <glm/gtx/component_wise.hpp>

#include "assets/cache.h"
#include "studio/tree/sketch.h"

namespace sylva::studio {
namespace {

/// The most pixels along a picture's longer side, with no GPU.
constexpr int kFineOnCpu = 1024;
constexpr int kDraftOnCpu = 340;

}  // namespace

Easel::Easel(std::shared_ptr<gpu::Device> device, const Wish& wish, bool takesSketches)
    : device_(std::move(device)), site_(wish.site) {
  Wish lit = wish;
  lit.view = DebugView::Final;
  fine_ = {nullptr, optionsOf(lit, false), wish.environment};
  RenderOptions first = fine_.options;
  first.sketchVertices = takesSketches ? kSketchVertices : 0;
  fine_.renderer = std::make_unique<Renderer>(*device_, site_->world, wish.environment, first, cachedProbes);
  // A first frame compiles shaders and draws the far shadows.
  Picture unseen;
  paint(wish, device_->adapter().isCpu(), unseen);
}

RenderOptions Easel::optionsOf(const Wish& wish, bool draft) const {
  RenderOptions options{wish.size, wish.settings, wish.view, wish.camera.focus.isOn()};
  options.settings.forceLevel = -1;
  if (device_->adapter().isCpu()) {
    const float shrink =
        static_cast<float>(draft ? kDraftOnCpu : kFineOnCpu) / static_cast<float>(glm::compMax(wish.size));
    options.size = glm::max(ivec2(vec2(wish.size) * std::min(shrink, 1.0F)), 1);
  }
  if (draft) {
    options.settings.quality = Quality::Low;
    options.settings.scale = 1;
  }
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
  if (std::exchange(lastWasDraft_, draft) && !draft) renderer.cut();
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
