#include "world/maps.h"

#include <array>

#include "world/spline.h"

namespace sylva {

float sampleSmoothly(const Image<float>& map, vec2 at) {
  const ivec2 last(map.width - 1, map.height - 1);
  at = glm::clamp(at, vec2(0), vec2(last));
  const ivec2 cell(at);
  const auto through = [](float t, const auto& valueAt) {
    const std::array v{valueAt(-1), valueAt(0), valueAt(1), valueAt(2)};
    return hermite(v[1], (v[2] - v[0]) / 2, v[2], (v[3] - v[1]) / 2, t);
  };
  return through(at.y - cell.y, [&](int y) {
    return through(at.x - cell.x, [&](int x) {
      const ivec2 sample = glm::clamp(cell + ivec2(x, y), ivec2(0), last);
      return map.at(sample.x, sample.y);
    });
  });
}

void spreadDistances(Image<float>& distances, float spacing) {
  const int count = static_cast<int>(distances.pixels.size());
  const int width = distances.width;
  for (const int way : {1, -1}) {
    for (int i = way > 0 ? 0 : count - 1; i >= 0 && i < count; i += way) {
      for (const ivec2 step : {ivec2(-1, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1)}) {
        const ivec2 other = ivec2(i % width, i / width) + step * way;
        if (other.x < 0 || other.x >= width || other.y < 0 || other.y >= distances.height) continue;
        const float apart = step.x != 0 && step.y != 0 ? 1.4142F * spacing : spacing;
        distances.pixels[i] = std::min(distances.pixels[i], distances.at(other.x, other.y) + apart);
      }
    }
  }
}

}  // namespace sylva
