#include "world/erosion.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/noise.h"

namespace sylva {
namespace {

/// The neighbour that each sample drains to, or itself. Chance among the lower ones keeps streams off the grid's lines.
std::vector<int> findReceivers(const Image<float>& heights, uint32_t seed) {
  std::vector<int> receivers(heights.pixels.size());
  std::iota(receivers.begin(), receivers.end(), 0);
  for (int y = 1; y + 1 < heights.height; ++y) {
    for (int x = 1; x + 1 < heights.width; ++x) {
      const int own = y * heights.width + x;
      Random random(hash(own, seed));
      float steepest = 0;
      for (int i = 0; i < 9; ++i) {
        const int other = own + (i / 3 - 1) * heights.width + i % 3 - 1;
        const float fall =
            (heights.pixels[own] - heights.pixels[other]) * (i % 2 == 0 ? 0.707F : 1) * random.between(0.6F, 1);
        if (fall > steepest) receivers[own] = other;
        steepest = std::max(steepest, fall);
      }
    }
  }
  return receivers;
}

void slump(Image<float>& depths) {
  const Image<float> before = depths;
  for (int y = 1; y + 1 < depths.height; ++y) {
    for (int x = 1; x + 1 < depths.width; ++x) {
      const float sides = before.at(x - 1, y) + before.at(x + 1, y) + before.at(x, y - 1) + before.at(x, y + 1);
      depths.at(x, y) = glm::mix(before.at(x, y), sides / 4, 0.55F);
    }
  }
}

}  // namespace

Image<float> erodedDepths(Image<float> heights, float spacing, float strength) {
  constexpr int kSteps = 10;
  const Image<float> whole = heights;
  Image<float> depths(heights.width, heights.height);
  std::vector<int> order(heights.pixels.size());
  std::iota(order.begin(), order.end(), 0);
  for (int step = 0; step < kSteps; ++step) {
    const std::vector<int> receivers = findReceivers(heights, step);
    std::vector<float>& h = heights.pixels;
    std::ranges::sort(order, {}, [&](int i) { return std::pair(-h[i], i); });
    std::vector<float> drained(order.size(), 1);
    for (const int i : order) drained[receivers[i]] += receivers[i] == i ? 0 : drained[i];
    // From the lowest up, each sample is drawn towards the one that it drains to, and never below it.
    for (auto i = order.rbegin(); i != order.rend(); ++i) {
      const float pull = 0.12F * strength * std::min(std::sqrt(drained[*i]) - 1, 30.0F);
      h[*i] -= std::min((h[*i] - h[receivers[*i]]) * pull / (1 + pull), spacing);
      depths.pixels[*i] = whole.pixels[*i] - h[*i];
    }
    slump(depths);
    std::ranges::transform(whole.pixels, depths.pixels, h.begin(), std::minus());
  }
  return depths;
}

}  // namespace sylva
