#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "tree/generator.h"

namespace sylva {

inline TreeGenerator grown(const TreeOptions& options) {
  TreeGenerator generator;
  Warnings warnings;
  generator.grow(options, "test", warnings);
  return generator;
}

/// A straight, bare trunk, 10 m tall and 0.5 m in radius at its foot, with 4 sections and 8 sides.
inline TreeOptions pole() {
  return {.type = "evergreen",
          .branch = {.levels = 0, .gnarliness = {}, .length = {20}, .radius = {1}, .sections = {4}},
          .leaves = {.count = 0},
          .scale = 0.5};
}

inline void expectSound(const Mesh& mesh) {
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    ASSERT_TRUE(std::isfinite(glm::length(mesh.positions[i]) + glm::length(mesh.uvs[i]))) << i;
    ASSERT_NEAR(glm::length(mesh.normals[i]), 1, 1e-4) << i;
    ASSERT_TRUE(mesh.sway[i] == glm::clamp(mesh.sway[i], 0.0F, 1.0F)) << i;
  }
  EXPECT_EQ(mesh.twigPivots.size(), mesh.positions.size());
  EXPECT_TRUE(std::ranges::all_of(mesh.indices, [&](uint32_t index) { return index < mesh.positions.size(); }));
}

inline void expectOutwardFaces(const Mesh& mesh) {
  ASSERT_GT(mesh.triangleCount(), 0U);
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[i + k]]; };
    ASSERT_GT(glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), mesh.normals[mesh.indices[i]]), 0);
  }
}

}  // namespace sylva
