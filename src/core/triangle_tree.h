#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "core/vec.h"

namespace sylva {

inline constexpr float kNever = std::numeric_limits<float>::infinity();

/// An axis-aligned box, empty until something is added.
struct Extent {
  vec3 low{kNever};
  vec3 high{-kNever};

  void add(const vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }

  /// An empty box has none.
  [[nodiscard]] vec3 centre() const { return (low + high) / 2.0F; }
  [[nodiscard]] float longestSide() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z, 0.0F}); }

  /// How far `mover` goes along `direction` before it touches this box, or `kNever`.
  [[nodiscard]] float rangeFrom(const Extent& mover, const vec3& direction) const;
};

/// Wound anticlockwise from the front.
struct Triangle {
  std::array<vec3, 3> corners;

  /// Out of the front, and twice as long as the area.
  [[nodiscard]] vec3 facing() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }
  [[nodiscard]] vec3 centre() const { return (corners[0] + corners[1] + corners[2]) / 3.0F; }
  [[nodiscard]] vec3 nearestTo(const vec3& point) const;
  /// Where a ray meets either side, in lengths of `direction`, or `kNever`.
  [[nodiscard]] float rangeFrom(const vec3& origin, const vec3& direction) const;
};

vec3 nearestOnSegment(const vec3& from, const vec3& to, const vec3& point);

/// A bounding-volume hierarchy. Its queries allocate nothing.
class TriangleTree {
 public:
  explicit TriangleTree(std::vector<Triangle> triangles);

  struct Nearest {
    vec3 point{0};
    float distance = kNever;
    uint32_t triangle = 0;
  };

  [[nodiscard]] Nearest nearestTo(const vec3& point) const;

  /// Whether a point is within closed shells, which may overlap.
  [[nodiscard]] bool encloses(const vec3& point) const;

  [[nodiscard]] const Triangle& triangle(uint32_t index) const { return triangles_[index]; }
  [[nodiscard]] Extent extent() const { return nodes_[0].extent; }

  /// Calls `visit(index)` for the triangles of each box whose `cost(extent)` is at most `limit`, cheapest first.
  /// `visit` may lower the limit.
  template <typename Cost, typename Visit>
  void search(const float& limit, Cost cost, Visit visit) const {
    if (triangles_.empty()) return;
    struct Waiting {
      float cost;
      uint32_t node;
    };
    // Nodes split at the median, so the tree is at most 32 deep.
    std::array<Waiting, 34> stack;
    size_t size = 0;
    stack[size++] = {cost(nodes_[0].extent), 0};
    while (size > 0) {
      const Waiting next = stack[--size];
      if (next.cost > limit || next.cost == kNever) continue;
      const Node& node = nodes_[next.node];
      for (uint32_t i = 0; i < node.count; ++i) visit(order_[node.first + i]);
      if (node.count > 0) continue;
      for (const uint32_t child : {node.first, node.first + 1}) stack[size++] = {cost(nodes_[child].extent), child};
      if (stack[size - 1].cost > stack[size - 2].cost) std::swap(stack[size - 1], stack[size - 2]);
    }
  }

 private:
  /// A leaf has `count` entries of `order_` from `first`. Another node's two children start at `first`.
  struct Node {
    Extent extent;
    uint32_t first = 0;
    uint32_t count = 0;
  };

  void split(uint32_t node, const std::vector<vec3>& centres);

  std::vector<Triangle> triangles_;
  std::vector<uint32_t> order_;
  std::vector<Node> nodes_;
};

}  // namespace sylva
