#include "render/scene/gather.h"

#include <algorithm>

#include "core/parallel.h"

namespace sylva::render {

void gatherIntoRuns(std::span<Gathered> points, size_t length) {
  constexpr size_t kWorthSharing = 1U << 14U;
  if (points.size() <= length) return;
  vec3 low = points[0].place;
  vec3 high = low;
  for (const Gathered& point : points) {
    low = glm::min(low, point.place);
    high = glm::max(high, point.place);
  }
  const vec3 sides = high - low;
  const int axis = sides.x >= std::max(sides.y, sides.z) ? 0 : 1 + static_cast<int>(sides.z > sides.y);
  const size_t half = (points.size() + length - 1) / length / 2 * length;
  std::ranges::nth_element(points, points.begin() + static_cast<ptrdiff_t>(half), {},
                           [axis](const Gathered& point) { return point.place[axis]; });
  const auto gatherHalf = [&](size_t i) { gatherIntoRuns(i == 0 ? points.first(half) : points.subspan(half), length); };
  if (points.size() > kWorthSharing) return parallelFor(2, gatherHalf);
  gatherHalf(0);
  gatherHalf(1);
}

}  // namespace sylva::render
