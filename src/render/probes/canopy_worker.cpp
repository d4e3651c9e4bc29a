#include "render/probes/canopy_worker.h"

namespace sylva::render {

CanopyWorker::CanopyWorker(const CanopyMaker& maker, size_t mostTiles)
    : maker_(maker), tiles_(mostTiles), thread_([this] { work(); }) {}

CanopyWorker::~CanopyWorker() {
  state_.wait(State::Working);
  state_ = State::Closing;
  state_.notify_all();
  thread_.join();
}

void CanopyWorker::order(ivec2 first, ivec2 step, size_t count) {
  state_.wait(State::Working);
  first_ = first;
  step_ = step;
  count_ = count;
  state_ = State::Working;
  state_.notify_all();
}

std::span<const shading::CanopyTile> CanopyWorker::made() const {
  return std::span(tiles_).first(state_ == State::Idle ? count_ : 0);
}

void CanopyWorker::work() {
  for (state_.wait(State::Idle); state_ == State::Working; state_.wait(State::Idle)) {
    for (size_t i = 0; i < count_; ++i) maker_.make(first_ + step_ * static_cast<int>(i), tiles_[i]);
    state_ = State::Idle;
    state_.notify_all();
  }
}

}  // namespace sylva::render
