#pragma once

#include <vector>

#include "core/vec.h"

namespace sylva {

/// A grade of the display's encoded values: curves, and then a cube. Either may be empty.
struct ColourTable {
  struct Part {
    /// Along a side.
    int size = 0;
    /// In a cube, red changes fastest and blue slowest.
    std::vector<vec3> rows;
    /// The inputs of the first row and of the last. Those beyond are clamped.
    vec3 low{0};
    vec3 high{1};
  };

  Part curves;
  Part cube;

  /// Interpolates linearly.
  [[nodiscard]] vec3 apply(vec3 colour) const;
};

}  // namespace sylva
