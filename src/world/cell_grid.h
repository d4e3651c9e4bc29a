#pragma once

#include <algorithm>
#include <cmath>

#include "core/triangle_tree.h"

namespace sylva {

/// Square cells over the XZ plane.
struct CellGrid {
  vec2 corner{0};
  float cellSize = 1;
  ivec2 count{0};

  /// The cells from `first` to `last`, both included.
  struct Block {
    ivec2 first{0};
    ivec2 last{-1};

    [[nodiscard]] bool holds(ivec2 cell) const { return glm::max(first, cell) == glm::min(last, cell); }

    template <typename Visit>
    void forEach(Visit visit) const {
      for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) visit(ivec2(x, z));
      }
    }
  };

  [[nodiscard]] vec2 placeOf(ivec2 cell) const { return corner + vec2(cell) * cellSize; }
  [[nodiscard]] size_t indexOf(ivec2 cell) const { return static_cast<size_t>(cell.y) * count.x + cell.x; }

  [[nodiscard]] Block under(const Extent& box) const {
    const auto cellOf = [&](const vec3& point) { return glm::floor((vec2(point.x, point.z) - corner) / cellSize); };
    return {glm::clamp(cellOf(box.low), vec2(0), vec2(count)), glm::clamp(cellOf(box.high), vec2(-1), vec2(count - 1))};
  }

  /// Visits each cell that a box passes over while it is between two heights, near ones first. `visit` may lower
  /// `range`.
  template <typename Visit>
  void walk(const Extent& box, const vec3& direction, const float& range, vec2 heights, Visit visit) const {
    const vec2 end = placeOf(count);
    const Extent all{{corner.x, heights.x, corner.y}, {end.x, heights.y, end.y}};
    const float start = all.rangeFrom(box, direction);
    const float stride = cellSize / std::max({std::abs(direction.x), std::abs(direction.z), 0.01F});
    const float longest = glm::distance(all.low, all.high) + glm::distance(box.low, box.high);
    Block done;
    for (int i = 0; start < kNever && i * stride <= longest && start + i * stride <= range; ++i) {
      const vec3 from = direction * (start + i * stride);
      const vec3 to = direction * std::min(start + (i + 1) * stride, range);
      const Extent swept{box.low + glm::min(from, to), box.high + glm::max(from, to)};
      if (i > 0 && (swept.low.y > heights.y || swept.high.y < heights.x)) return;
      const Block block = under(swept);
      block.forEach([&](ivec2 cell) {
        if (!done.holds(cell)) visit(cell);
      });
      done = block;
    }
  }
};

}  // namespace sylva
