#pragma once

#include <span>
#include <vector>

#include "core/vec.h"

namespace sylva::render {

struct Gathered {
  vec3 place;
  uint32_t index;
};

/// Reorders the points so that each run of `length` lies close together.
void gatherIntoRuns(std::span<Gathered> points, size_t length);

}  // namespace sylva::render
