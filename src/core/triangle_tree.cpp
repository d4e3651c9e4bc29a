#include "core/triangle_tree.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace sylva {
namespace {

float squareOf(const vec3& v) { return glm::dot(v, v); }

}  // namespace

float Extent::rangeFrom(const Extent& mover, const vec3& direction) const {
  float enter = 0;
  float leave = kNever;
  for (int axis = 0; axis < 3; ++axis) {
    const float toLow = low[axis] - mover.high[axis];
    const float toHigh = high[axis] - mover.low[axis];
    if (direction[axis] == 0) {
      if (toLow > 0 || toHigh < 0) return kNever;
      continue;
    }
    enter = std::max(enter, (direction[axis] > 0 ? toLow : toHigh) / direction[axis]);
    leave = std::min(leave, (direction[axis] > 0 ? toHigh : toLow) / direction[axis]);
  }
  // Rounding must not lose a ray that meets a flat box at its edge.
  return enter <= leave * 1.00001F ? enter : kNever;
}

vec3 nearestOnSegment(const vec3& from, const vec3& to, const vec3& point) {
  const vec3 along = to - from;
  const float square = squareOf(along);
  return square > 0 ? from + along * glm::clamp(glm::dot(point - from, along) / square, 0.0F, 1.0F) : from;
}

vec3 Triangle::nearestTo(const vec3& point) const {
  const vec3 normal = facing();
  vec3 nearest(0);
  float least = kNever;
  for (int i = 0; i < 3; ++i) {
    const vec3& from = corners[i];
    const vec3& to = corners[(i + 1) % 3];
    if (glm::dot(glm::cross(to - from, point - from), normal) > 0) continue;
    const vec3 onEdge = nearestOnSegment(from, to, point);
    if (const float square = squareOf(onEdge - point); square < least) {
      least = square;
      nearest = onEdge;
    }
  }
  return least < kNever ? nearest : point - normal * (glm::dot(point - corners[0], normal) / squareOf(normal));
}

float Triangle::rangeFrom(const vec3& origin, const vec3& direction) const {
  const vec3 normal = facing();
  const float range = glm::dot(corners[0] - origin, normal) / glm::dot(direction, normal);
  if (!(range >= 0 && range < kNever)) return kNever;
  // Two triangles work out the same number for the edge they share, so no ray slips between them.
  std::array<float, 3> sides{};
  for (int i = 0; i < 3; ++i) {
    const vec3& from = corners[i];
    const vec3& to = corners[(i + 1) % 3];
    sides[i] = glm::dot(direction, glm::cross((from - origin) + (to - origin), to - from));
  }
  const auto [least, most] = std::ranges::minmax(sides);
  return least >= 0 || most <= 0 ? range : kNever;
}

TriangleTree::TriangleTree(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)), order_(triangles_.size()) {
  std::iota(order_.begin(), order_.end(), 0U);
  std::vector<vec3> centres(triangles_.size());
  std::ranges::transform(triangles_, centres.begin(), &Triangle::centre);
  nodes_.push_back({.count = static_cast<uint32_t>(order_.size())});
  split(0, centres);
}

void TriangleTree::split(uint32_t node, const std::vector<vec3>& centres) {
  constexpr uint32_t kLeafSize = 4;
  const uint32_t first = nodes_[node].first;
  const uint32_t count = nodes_[node].count;
  const std::span members(order_.data() + first, count);
  Extent extent;
  if (count <= kLeafSize) {
    for (const uint32_t member : members) {
      for (const vec3& corner : triangles_[member].corners) extent.add(corner);
    }
    nodes_[node].extent = extent;
    return;
  }
  for (const uint32_t member : members) extent.add(centres[member]);
  const vec3 size = extent.high - extent.low;
  const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
  std::nth_element(members.begin(), members.begin() + count / 2, members.end(),
                   [&](uint32_t a, uint32_t b) { return centres[a][axis] < centres[b][axis]; });
  const auto children = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back({.first = first, .count = count / 2});
  nodes_.push_back({.first = first + count / 2, .count = count - count / 2});
  for (const uint32_t child : {children, children + 1}) {
    split(child, centres);
    extent.add(nodes_[child].extent.low);
    extent.add(nodes_[child].extent.high);
  }
  nodes_[node] = {extent, children, 0};
}

TriangleTree::Nearest TriangleTree::nearestTo(const vec3& point) const {
  Nearest nearest;
  float least = kNever;
  search(
      least, [&](const Extent& box) { return squareOf(glm::clamp(point, box.low, box.high) - point); },
      [&](uint32_t index) {
        const vec3 found = triangles_[index].nearestTo(point);
        if (const float square = squareOf(found - point); square < least) {
          least = square;
          nearest = {found, std::sqrt(square), index};
        }
      });
  return nearest;
}

bool TriangleTree::encloses(const vec3& point) const {
  // Upwards, since scans are open underneath, and askew, to miss the edges of regular meshes.
  const vec3 direction(0.1372F, 1, 0.0719F);
  int exits = 0;
  search(
      kNever, [&](const Extent& box) { return box.rangeFrom({point, point}, direction); },
      [&](uint32_t index) {
        const Triangle& crossed = triangles_[index];
        if (crossed.rangeFrom(point, direction) < kNever) exits += glm::dot(crossed.facing(), direction) > 0 ? 1 : -1;
      });
  return exits > 0;
}

}  // namespace sylva
