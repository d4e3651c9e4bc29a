#include "studio/worker.h"

#include <utility>

namespace sylva::studio {

std::string failureOf(const Job& job) {
  try {
    job();
  } catch (const std::bad_alloc&) {
    return "out of memory; ask for a smaller tree, scene or picture";
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

Worker::Worker() : thread_([this] { run(); }) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Worker::add(Job job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_one();
}

void Worker::clear() {
  const std::scoped_lock lock(mutex_);
  jobs_.clear();
}

bool Worker::isBusy() const {
  const std::scoped_lock lock(mutex_);
  return working_ || !jobs_.empty();
}

void Worker::run() {
  for (std::unique_lock lock(mutex_);;) {
    changed_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    working_ = true;
    lock.unlock();
    std::exchange(job, {})();
    lock.lock();
    working_ = false;
  }
}

void Inbox::post(Job job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  wake_();
}

void Inbox::deliver() {
  std::unique_lock lock(mutex_);
  const std::deque<Job> arrived = std::exchange(jobs_, {});
  lock.unlock();
  for (const Job& job : arrived) job();
}

}  // namespace sylva::studio
