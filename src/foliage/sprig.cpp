#include "foliage/sprig.h"

#include <algorithm>
#include <array>

#include "foliage/flatten.h"

namespace sylva {

Canvas bakeSprig(const Sprig& sprig, int size) {
  const bool needles = sprig.leafShape == nullptr;
  const std::array layers{Layer{.mesh = &sprig.wood, .roughness = 0.8F, .mottle = 0.6F},
                          Layer{.mesh = &sprig.leaves,
                                .roughness = sprig.leafRoughness,
                                .translucency = needles ? 0.7F : 1,
                                .leaf = sprig.leafShape,
                                .mottle = needles ? 0 : 0.2F,
                                .striped = sprig.striped}};
  Canvas canvas(size, size, {.coverage = 0});
  flatten(canvas, layers, {.bottomLeft = {-sprig.width / 2, 0}, .width = sprig.width});
  occlude(canvas, sprig.width, std::min(0.07F * sprig.width, 0.08F));
  bleed(canvas);
  return canvas;
}

}  // namespace sylva
