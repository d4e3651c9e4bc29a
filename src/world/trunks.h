#pragma once

#include <unordered_map>
#include <vector>

#include "core/vec.h"

namespace sylva {

/// Discs on the map, sorted into squares. None may have a radius above `kWidest`.
class Trunks {
 public:
  static constexpr float kWidest = 6;

  void add(vec2 place, float radius) {
    squares_[keyOf(squareOf(place))].emplace_back(place, std::min(radius, kWidest));
  }

  /// Whether any is within `reach` of a place.
  [[nodiscard]] bool crowd(vec2 place, float reach) const {
    const ivec2 first = squareOf(place - reach - kWidest);
    const ivec2 last = squareOf(place + reach + kWidest);
    for (ivec2 at = first; at.y <= last.y; ++at.y) {
      for (at.x = first.x; at.x <= last.x; ++at.x) {
        const auto square = squares_.find(keyOf(at));
        if (square == squares_.end()) continue;
        for (const vec3& trunk : square->second) {
          if (glm::distance(place, vec2(trunk)) < reach + trunk.z) return true;
        }
      }
    }
    return false;
  }

 private:
  static ivec2 squareOf(vec2 place) { return glm::floor(place / 12.0F); }
  static int keyOf(ivec2 square) { return square.y * 8192 + square.x; }

  std::unordered_map<int, std::vector<vec3>> squares_;
};

}  // namespace sylva
