#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace sylva::studio {

using Clock = std::chrono::steady_clock;
using Job = std::function<void()>;

/// Runs `job`, and returns what went wrong in it; empty if nothing did.
std::string failureOf(const Job& job);

/// A thread that does jobs in turn. They must not throw. Those that wait when it is destroyed are done first.
class Worker {
 public:
  Worker();
  ~Worker();

  void add(Job job);
  /// Forgets the jobs that have not begun.
  void clear();
  [[nodiscard]] bool isBusy() const;

 private:
  void run();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  bool working_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

/// Brings results from any thread to the window's.
class Inbox {
 public:
  explicit Inbox(Job wake) : wake_(std::move(wake)) {}

  void post(Job job);
  void deliver();

 private:
  Job wake_;
  std::mutex mutex_;
  std::deque<Job> jobs_;
};

}  // namespace sylva::studio
