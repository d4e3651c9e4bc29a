#pragma once

#include "render/scene/geometry.h"

namespace sylva::render {

/// A world's instances but for its water, in cells. Trees that have an impostor share cells with nothing else.
struct Cells {
  std::vector<Cell> cells;
  /// `kCellInstances` for each: an index into `World::instances`, or `kNoInstance`.
  std::vector<uint32_t> members;
};

inline constexpr uint32_t kNoInstance = ~0U;

Cells sortIntoCells(const World& world, const Geometry& geometry);

}  // namespace sylva::render
