#include "foliage/patterns.h"

#include <array>
#include <cmath>

namespace sylva {

Cell cellAt(vec2 uv, ivec2 count, uint32_t seed) {
  const vec2 p = glm::fract(uv) * vec2(count);
  const ivec2 home(p);
  const auto wrapped = [](int cell, int period) {
    return cell < 0 ? cell + period : cell >= period ? cell - period : cell;
  };
  std::array<uint32_t, 9> ids{};
  std::array<vec2, 9> seeds{};
  std::array<float, 9> squares{};
  int nearest = 0;
  for (int i = 0; i < 9; ++i) {
    const ivec2 cell = home + ivec2(i % 3 - 1, i / 3 - 1);
    ids[i] = hash(wrapped(cell.x, count.x) + 4099 * wrapped(cell.y, count.y) + 0x9e3779b9U * seed);
    seeds[i] = vec2(cell) + 0.05F + vec2(ids[i] & 0xffffU, ids[i] >> 16U) * (0.9F / 0xffff) - p;
    squares[i] = glm::dot(seeds[i], seeds[i]);
    if (squares[i] < squares[nearest]) nearest = i;
  }
  Cell cell{ids[nearest], 0, 1, -seeds[nearest]};
  for (int i = 0; i < 9; ++i) {
    if (i == nearest) continue;
    // Measured in the square, not in cells, so that long cells have borders of one width all round.
    const float border = (squares[i] - squares[nearest]) / (2 * glm::length((seeds[i] - seeds[nearest]) * vec2(count)));
    if (border < cell.border) {
      cell.border = border;
      cell.neighbour = ids[i];
    }
  }
  return cell;
}

}  // namespace sylva
