#pragma once

#include <atomic>

#include "studio/tab.h"

namespace sylva::studio {

/// Small pictures of trees, drawn on a thread of their own when they first come into sight.
class Thumbnails {
 public:
  static constexpr size_t kSlots = 64;

  explicit Thumbnails(Workshop& shop) : shop_(shop) {}
  ~Thumbnails() { painter_.clear(); }

  /// A button with a picture. That is drawn again from `options` whenever the slot's `key` changes.
  bool card(size_t slot, std::string_view caption, bool chosen, const std::string& key,
            const std::function<TreeOptions()>& options);
  /// Two to a row.
  static void nextCard(size_t place);

 private:
  void request(size_t slot, const TreeOptions& options);

  struct Slot {
    std::string key;
    std::atomic<size_t> request = 0;
    bool drawn = false;
  };

  Workshop& shop_;
  std::array<Slot, kSlots> slots_;
  Image<Rgba8> atlas_;
  bool atlasHasChanged_ = false;
  Worker painter_;
};

}  // namespace sylva::studio
