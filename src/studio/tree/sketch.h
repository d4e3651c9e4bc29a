#pragma once

#include "core/error.h"
#include "core/triangle_tree.h"
#include "foliage/tree_model.h"
#include "tree/options.h"

namespace sylva::studio {

/// A larger tree waits for its bake.
inline constexpr uint32_t kSketchVertices = 1U << 20U;

/// A tree as it can be shown while a slider moves, in metres.
struct Sketch {
  /// Throws as `TreeGenerator::grow` does.
  Sketch(const TreeOptions& options, std::string_view source);

  struct Bone {
    vec3 from;
    vec3 to;
    int level;
  };

  /// For `Renderer::sketch`.
  TreeModel tree;
  Extent extent;
  std::vector<Bone> bones;
  size_t branches = 0;
  size_t leaves = 0;
};

}  // namespace sylva::studio
