#include "studio/view/viewer.h"

#include "assets/scene_loader.h"
#include "world/shots.h"

namespace sylva::studio {
namespace {

using namespace std::chrono_literals;

/// How long a picture rests before a CPU refines it, and a window before its picture takes its new size.
constexpr auto kRest = 450ms;
/// Longer than the time between two frames of a display.
constexpr auto kRestOnGpu = 50ms;
/// How many frames a resting picture is refined for.
constexpr int kFramesOnCpu = 16;
constexpr int kFramesOnGpu = 64;
constexpr int kGivenUp = std::numeric_limits<int>::max();

struct Overtaken : std::exception {};

}  // namespace

Viewer::Viewer(Inbox& inbox, bool validate, std::function<void(const std::string&)> complain)
    : inbox_(inbox), complain_(std::move(complain)) {
  for (std::unique_ptr<gpu::Device>& device : devices_) {
    device = std::make_unique<gpu::Device>(gpu::DeviceOptions{.validate = validate});
    freeDevices_.push_back(device.get());
  }
  builder_ = std::make_unique<Worker>();
  drawer_ = std::thread([this] { keepDrawing(); });
}

Viewer::~Viewer() {
  ++lastOrder_;
  builder_.reset();
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  drawer_.join();
  nextEasel_.reset();
  easel_.reset();
}

std::vector<std::string> Viewer::takeValidationMessages() {
  std::vector<std::string> messages = devices_[0]->takeValidationMessages();
  std::ranges::move(devices_[1]->takeValidationMessages(), std::back_inserter(messages));
  return messages;
}

std::shared_ptr<gpu::Device> Viewer::borrowDevice() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !freeDevices_.empty(); });
  gpu::Device* device = freeDevices_.back();
  freeDevices_.pop_back();
  return {device, [this](gpu::Device* returned) {
            const std::scoped_lock returning(mutex_);
            freeDevices_.push_back(returned);
            changed_.notify_all();
          }};
}

void Viewer::order(Order order) {
  const size_t number = ++lastOrder_;
  {
    const std::scoped_lock lock(mutex_);
    progress_ = "Reading";
  }
  builder_->add([this, number, order = std::move(order)] {
    const std::string failure = failureOf([&] { build(order, number); });
    const std::scoped_lock lock(mutex_);
    if (number != lastOrder_) return;
    progress_.clear();
    if (!failure.empty()) inbox_.post([order, failure] { order.failed(failure); });
  });
}

void Viewer::build(const Order& order, size_t number) {
  const auto report = [&](std::string_view line) {
    const std::scoped_lock lock(mutex_);
    if (number != lastOrder_) throw Overtaken();
    progress_ = line;
    inbox_.post([] {});
  };
  report("Reading");
  Warnings warnings;
  Scene scene = order.read(warnings);
  scene.render.quality = order.quality;
  const RenderOptions options{.settings = scene.render};
  World world = loadWorld(scene, options.tier().textureSize, warnings, report,
                          options.hasRealLeaves() ? Leaves::Real : Leaves::Cards);
  const auto site = std::make_shared<const Site>(std::move(scene), std::move(world));

  report("Lighting");
  std::shared_ptr<gpu::Device> device = borrowDevice();
  report("Lighting");
  std::unique_lock lock(mutex_);
  Wish first{order.subject, site, wish_.camera, 0, wish_.size, site->scene.render, wish_.view, site->scene.environment};
  if (!wish_.site) first.camera = cameraOf(site->scene.camera, site->world.ground);
  lock.unlock();
  auto easel = std::make_unique<Easel>(std::move(device), first);
  lock.lock();
  if (number == lastOrder_) {
    std::swap(nextEasel_, easel);
    inbox_.post([order, site, warnings] { order.built(site, warnings); });
    changed_.notify_all();
  }
  // An easel takes the lock to give its device back.
  lock.unlock();
}

std::string Viewer::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

void Viewer::wish(const Wish& wish) {
  const std::scoped_lock lock(mutex_);
  if (wish == wish_) return;
  wish_ = wish;
  changed_.notify_all();
}

bool Viewer::takePicture(Picture& picture) {
  const std::scoped_lock lock(mutex_);
  if (hasNewPicture_) std::swap(picture, newest_);
  return std::exchange(hasNewPicture_, false);
}

void Viewer::takeStill(ivec2 size, std::function<void(const Image<Rgba8>&)> use) {
  const std::scoped_lock lock(mutex_);
  ++stills_;
  errands_.emplace_back([this, size, use = std::move(use), wish = wish_] {
    attempt([&] {
      if (!easel_) throw Error("there is no picture yet to take a still of");
      Wish same = wish;
      same.settings.quality = easel_->site()->scene.render.quality;
      use(easel_->still(same, size));
    });
    --stills_;
  });
  changed_.notify_all();
}

void Viewer::attempt(const Job& job) {
  const std::string failure = failureOf(job);
  if (!failure.empty()) inbox_.post([this, failure] { complain_(failure); });
}

void Viewer::keepDrawing() {
  for (bool drew = false;;) {
    std::unique_lock lock(mutex_);
    if (!drew)
      changed_.wait_for(lock, kRest / 4,
                        [this] { return stopping_ || nextEasel_ || !errands_.empty() || wish_ != lastWish_; });
    const std::deque<Job> errands = std::exchange(errands_, {});
    std::unique_ptr<Easel> next = std::move(nextEasel_);
    const Wish wish = wish_;
    const bool stops = stopping_;
    lock.unlock();
    for (const Job& errand : errands) errand();
    if (stops) return;
    if (next) easel_ = std::move(next);
    drew = false;
    attempt([&] { drew = drawNext(wish); });
  }
}

bool Viewer::drawNext(const Wish& wish) {
  const Clock::time_point now = Clock::now();
  if (wish != lastWish_) {
    if (wish.size != lastWish_.size) resizedAt_ = now;
    lastWish_ = wish;
    wishedAt_ = now;
    framesAtRest_ = 0;
  }
  if (!easel_ || easel_->site() != wish.site || now - resizedAt_ < kRest / 3) return false;
  const bool onCpu = adapter().isCpu();
  if (easel_->lightIsBehind() && framesAtRest_ != kGivenUp) framesAtRest_ = std::min(framesAtRest_, 1);
  const bool draft = onCpu && framesAtRest_ == 0;
  if (framesAtRest_ > (onCpu ? kFramesOnCpu : kFramesOnGpu)) return false;
  if (framesAtRest_ > 0 && now - wishedAt_ < (onCpu ? kRest : kRestOnGpu)) return false;
  // A wish that fails is not tried again.
  const int done = std::exchange(framesAtRest_, kGivenUp);
  easel_->paint(wish, draft, painted_);
  framesAtRest_ = done + 1;

  const std::scoped_lock lock(mutex_);
  std::swap(painted_, newest_);
  hasNewPicture_ = true;
  inbox_.post([] {});
  return true;
}

}  // namespace sylva::studio
