#pragma once

#include <algorithm>
#include <vector>

#include "core/image.h"

namespace sylva {

/// Discs on the map, sorted into squares. A radius above `kWidest` counts as that.
class Trunks {
 public:
  static constexpr float kWidest = 6;

  /// It is quick within a square of this side about the origin.
  explicit Trunks(float size) : half_(size / 2), lasts_(sidesOf(size), sidesOf(size), kNone) {}

  void add(vec2 place, float radius) {
    const ivec2 square = squareOf(place);
    uint32_t& last = lasts_.at(square.x, square.y);
    discs_.push_back({place, std::min(radius, kWidest), last});
    last = discs_.size() - 1;
    widest_ = std::max(widest_, discs_.back().radius);
  }

  /// Whether any is within `reach` of a place.
  [[nodiscard]] bool crowd(vec2 place, float reach) const {
    const ivec2 first = squareOf(place - reach - widest_);
    const ivec2 last = squareOf(place + reach + widest_);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        for (uint32_t i = lasts_.at(x, y); i != kNone; i = discs_[i].before) {
          if (glm::distance(place, discs_[i].place) < reach + discs_[i].radius) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr float kSquare = 8;
  static constexpr uint32_t kNone = ~0U;

  struct Disc {
    vec2 place;
    float radius;
    /// The one that was added to its square before it.
    uint32_t before;
  };

  static int sidesOf(float size) { return static_cast<int>(size / kSquare) + 1; }

  [[nodiscard]] ivec2 squareOf(vec2 place) const {
    return glm::clamp((place + half_) / kSquare, 0.0F, static_cast<float>(lasts_.width - 1));
  }

  float half_;
  float widest_ = 0;
  Image<uint32_t> lasts_;
  std::vector<Disc> discs_;
};

}  // namespace sylva
