#pragma once

#include <fmt/core.h>

#include <string>

#include "core/vec.h"

namespace sylva::test {

/// The rows of a `.cube` that gives `grade` of each colour.
template <typename Grade>
std::string cubeRows(int side, Grade grade) {
  std::string text;
  for (int i = 0; i < side * side * side; ++i) {
    const vec3 row = grade(vec3(ivec3(i % side, i / side % side, i / side / side)) / (side - 1.0F));
    text += fmt::format("{:.6f} {:.6f} {:.6f}\n", row.r, row.g, row.b);
  }
  return text;
}

inline std::string identityCube(int side) {
  return fmt::format("LUT_3D_SIZE {}\n{}", side, cubeRows(side, [](vec3 colour) { return colour; }));
}

inline std::string redBlueSwapCube() {
  return "LUT_3D_SIZE 2\n" + cubeRows(2, [](vec3 colour) { return vec3(colour.b, colour.g, colour.r); });
}

}  // namespace sylva::test
