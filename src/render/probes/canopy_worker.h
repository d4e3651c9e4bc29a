#pragma once

#include <atomic>
#include <span>
#include <thread>

#include "render/probes/canopy.h"

namespace sylva::render {

/// Makes a few tiles of canopy on a thread of its own, so that no frame waits for them. The maker must outlive it.
class CanopyWorker {
 public:
  CanopyWorker(const CanopyMaker& maker, size_t mostTiles);
  CanopyWorker(const CanopyWorker&) = delete;
  CanopyWorker& operator=(const CanopyWorker&) = delete;
  ~CanopyWorker();

  /// Starts on `count` tiles, `step` apart. It allocates nothing, and first waits for any that were ordered before.
  void order(ivec2 first, ivec2 step, size_t count);
  /// Empty until all are made.
  [[nodiscard]] std::span<const shading::CanopyTile> made() const;

 private:
  enum class State : uint8_t { Idle, Working, Closing };

  void work();

  const CanopyMaker& maker_;
  std::vector<shading::CanopyTile> tiles_;
  ivec2 first_{0};
  ivec2 step_{0};
  size_t count_ = 0;
  std::atomic<State> state_ = State::Idle;
  std::thread thread_;
};

}  // namespace sylva::render
