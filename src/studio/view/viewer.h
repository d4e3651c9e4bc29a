#pragma once

#include <atomic>

#include "studio/view/easel.h"
#include "studio/worker.h"

namespace sylva::studio {

/// A site to build.
struct Order {
  /// It runs on another thread.
  std::function<Scene(Warnings&)> read;
  Subject subject = Subject::Tree;
  Quality quality = Quality::High;
  /// One of these is posted to the inbox, unless a later order comes first. A site is drawn only once it is wished for.
  std::function<void(std::shared_ptr<const Site>, const Warnings&)> built;
  std::function<void(const std::string&)> failed;
};

/// Builds sites on one thread and draws them on another, so that the window waits for neither. Each has a device of its
/// own, and the old site is drawn until the new one is ready.
class Viewer {
 public:
  /// `complain` is posted what goes wrong in drawing.
  Viewer(Inbox& inbox, bool validate, std::function<void(const std::string&)> complain);
  ~Viewer();

  [[nodiscard]] const gpu::Adapter& adapter() const { return devices_[0]->adapter(); }
  std::vector<std::string> takeValidationMessages();

  void order(Order order);
  /// What is being built; empty if nothing is.
  [[nodiscard]] std::string progress() const;

  void wish(const Wish& wish);
  /// Swaps in a newer picture, if there is one.
  bool takePicture(Picture& picture);
  /// Draws the last wish at another size, and hands that to `use` on the drawing thread.
  void takeStill(ivec2 size, std::function<void(const Image<Rgba8>&)> use);
  [[nodiscard]] bool isTakingStill() const { return stills_ > 0; }

 private:
  void build(const Order& order, size_t number);
  std::shared_ptr<gpu::Device> borrowDevice();
  void keepDrawing();
  /// False if the picture needs nothing now.
  bool drawNext(const Wish& wish);
  void attempt(const Job& job);

  Inbox& inbox_;
  std::function<void(const std::string&)> complain_;
  std::array<std::unique_ptr<gpu::Device>, 2> devices_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<gpu::Device*> freeDevices_;
  std::string progress_;
  std::unique_ptr<Easel> nextEasel_;
  Wish wish_;
  Picture newest_;
  bool hasNewPicture_ = false;
  std::deque<Job> errands_;
  bool stopping_ = false;
  std::atomic<size_t> lastOrder_ = 0;
  std::atomic<int> stills_ = 0;

  // The drawing thread's own.
  std::unique_ptr<Easel> easel_;
  Picture painted_;
  Wish lastWish_;
  Clock::time_point wishedAt_;
  Clock::time_point resizedAt_;
  int framesAtRest_ = 0;

  std::unique_ptr<Worker> builder_;
  std::thread drawer_;
};

}  // namespace sylva::studio
