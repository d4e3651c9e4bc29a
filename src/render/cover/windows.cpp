#include "render/cover/windows.h"

#include <cmath>

namespace sylva::render {

std::vector<shading::CoverWindow> layOutCover(const World& world, float reachFactor) {
  constexpr size_t kMostSlots = 800'000;
  for (;; reachFactor *= 0.9F) {
    std::vector<shading::CoverWindow> windows;
    size_t slots = 0;
    for (const Cover& cover : world.cover) {
      shading::CoverPlan plan = cover.plan;
      plan.reach *= reachFactor;
      const int side = 2 * static_cast<int>(std::ceil(plan.reach / plan.spacing)) + 1;
      windows.push_back({plan, glm::min(plan.cellCount, side), static_cast<uint32_t>(slots)});
      slots += slotCount(windows.back());
    }
    if (slots <= kMostSlots) return windows;
  }
}

}  // namespace sylva::render
