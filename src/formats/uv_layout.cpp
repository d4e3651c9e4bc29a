#include "formats/uv_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/tangents.h"

namespace sylva {
namespace {

/// `uv` within the repeat `tile`, which is given so that a place on its far edge stays there.
vec2 withinTile(vec2 uv, ivec2 tile, const Wraps& wraps) {
  for (int axis = 0; axis < 2; ++axis) {
    if (wraps[axis] != Wrap::Clamp) uv[axis] -= static_cast<float>(tile[axis]);
    if (wraps[axis] == Wrap::Mirror && tile[axis] % 2 != 0) uv[axis] = 1 - uv[axis];
  }
  return glm::clamp(uv, 0.0F, 1.0F);
}

/// All that is beyond one edge of a clamped picture counts as one repeat.
ivec2 tileOf(vec2 whole, const Wraps& wraps) {
  const auto reach = [&](int axis) { return wraps[axis] == Wrap::Clamp ? 1.0F : 1e9F; };
  const vec2 most(reach(0), reach(1));
  return glm::clamp(whole, -most, most);
}

struct Corner {
  vec3 position;
  vec3 normal;
  vec3 colour;
  vec2 uv;
};
using Polygon = std::vector<Corner>;

/// Removes and returns the part of a convex polygon that is below `line`.
Polygon cutOff(Polygon& polygon, int axis, float line) {
  Polygon below;
  Polygon above;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Corner& here = polygon[i];
    const Corner& next = polygon[(i + 1) % polygon.size()];
    if (here.uv[axis] <= line) below.push_back(here);
    if (here.uv[axis] >= line) above.push_back(here);
    // Always from the lower end, so that the two triangles of an edge agree to the bit.
    const auto& [from, to] = std::minmax(here, next, [axis](auto& a, auto& b) { return a.uv[axis] < b.uv[axis]; });
    if (from.uv[axis] >= line || to.uv[axis] <= line) continue;
    const float t = (line - from.uv[axis]) / (to.uv[axis] - from.uv[axis]);
    Corner crossing{glm::mix(from.position, to.position, t), glm::mix(from.normal, to.normal, t),
                    glm::mix(from.colour, to.colour, t), glm::mix(from.uv, to.uv, t)};
    crossing.uv[axis] = line;
    below.push_back(crossing);
    above.push_back(crossing);
  }
  polygon = std::move(above);
  return below;
}

class Folder {
 public:
  Folder(const Mesh& mesh, const Wraps& wraps, size_t mostTriangles)
      : mesh_(mesh), wraps_(wraps), mostTriangles_(mostTriangles), copies_(mesh.positions.size()) {}

  std::optional<Mesh> fold() && {
    for (size_t i = 0; i < mesh_.indices.size() && !isFull(); i += 3) {
      const Polygon triangle{cornerOf(mesh_.indices[i]), cornerOf(mesh_.indices[i + 1]),
                             cornerOf(mesh_.indices[i + 2])};
      const auto [first, last] = tilesOf(triangle);
      if (first == last) {
        for (size_t k = i; k < i + 3; ++k) folded_.indices.push_back(copyOf(mesh_.indices[k], first));
      } else {
        cut(triangle, 0, first);
      }
    }
    return isFull() ? std::nullopt : std::optional(std::move(folded_));
  }

 private:
  struct Copy {
    ivec2 tile{std::numeric_limits<int>::max()};
    uint32_t index = 0;
  };

  [[nodiscard]] bool isFull() const { return std::max(folded_.triangleCount(), pieces_) > mostTriangles_; }

  [[nodiscard]] Corner cornerOf(uint32_t i) const {
    return {mesh_.positions[i], mesh_.normals[i], mesh_.colours.empty() ? vec3(1) : mesh_.colours[i], mesh_.uvs[i]};
  }

  [[nodiscard]] std::pair<ivec2, ivec2> tilesOf(const Polygon& polygon) const {
    vec2 low = polygon[0].uv;
    vec2 high = low;
    for (const Corner& corner : polygon) {
      low = glm::min(low, corner.uv);
      high = glm::max(high, corner.uv);
    }
    const ivec2 first = tileOf(glm::floor(low), wraps_);
    return {first, glm::max(first, tileOf(glm::ceil(high) - 1.0F, wraps_))};
  }

  uint32_t add(const Corner& corner, ivec2 tile) {
    folded_.positions.push_back(corner.position);
    folded_.normals.push_back(unitNormal(glm::normalize(corner.normal)));
    folded_.uvs.push_back(withinTile(corner.uv, tile, wraps_));
    if (!mesh_.colours.empty()) folded_.colours.push_back(corner.colour);
    return folded_.positions.size() - 1;
  }

  uint32_t copyOf(uint32_t vertex, ivec2 tile) {
    if (copies_[vertex].tile != tile) copies_[vertex] = {tile, add(cornerOf(vertex), tile)};
    return copies_[vertex].index;
  }

  /// Into strips along U, and each of those along V.
  void cut(Polygon rest, int axis, ivec2 tile) {
    const auto [first, last] = tilesOf(rest);
    for (tile[axis] = first[axis]; tile[axis] <= last[axis] && !isFull(); ++tile[axis]) {
      const Polygon piece = tile[axis] < last[axis] ? cutOff(rest, axis, static_cast<float>(tile[axis] + 1)) : rest;
      if (piece.size() < 3 || axis == 1) ++pieces_;
      if (piece.size() < 3) continue;
      if (axis == 0) {
        cut(piece, 1, tile);
        continue;
      }
      const uint32_t hub = folded_.positions.size();
      for (const Corner& corner : piece) add(corner, tile);
      for (uint32_t k = 2; k < piece.size(); ++k)
        folded_.indices.insert(folded_.indices.end(), {hub, hub + k - 1, hub + k});
    }
  }

  const Mesh& mesh_;
  Wraps wraps_;
  size_t mostTriangles_;
  /// Empty ones count too, or uvs too large for a float to cut would take minutes.
  size_t pieces_ = 0;
  /// The last that was made of each vertex.
  std::vector<Copy> copies_;
  Mesh folded_;
};

}  // namespace

vec2 wrapped(vec2 uv, const Wraps& wraps) { return withinTile(uv, tileOf(glm::floor(uv), wraps), wraps); }

vec2 handednessAt(vec2 uv, const Wraps& wraps) {
  const ivec2 tile = tileOf(glm::floor(uv), wraps);
  const auto along = [&](int axis) { return wraps[axis] == Wrap::Mirror && tile[axis] % 2 != 0 ? -1 : 1; };
  return {along(0), along(1)};
}

bool fitInOnePicture(UvLayout& layout) {
  constexpr float kLeeway = 0.02F;
  vec2 low(std::numeric_limits<float>::max());
  for (const vec2& uv : layout.uvs) low = glm::min(low, glm::floor(uv + kLeeway));
  const auto isBeyond = [&](vec2 uv) { return std::max(uv.x - low.x, uv.y - low.y) > 1 + kLeeway; };
  if (std::ranges::any_of(layout.uvs, isBeyond)) return false;
  for (vec2& uv : layout.uvs) uv = withinTile(uv, tileOf(low, layout.wraps), layout.wraps);
  return true;
}

std::optional<Mesh> foldedIntoPicture(const Mesh& mesh, const Wraps& wraps, size_t mostTriangles) {
  return Folder(mesh, wraps, mostTriangles).fold();
}

void keepOffTheEdges(std::vector<vec2>& uvs, const Wraps& wraps, float margin) {
  const vec2 least = margin * vec2(wraps[0] != Wrap::Repeat, wraps[1] != Wrap::Repeat);
  for (vec2& uv : uvs) uv = glm::clamp(uv, least, 1.0F - least);
}

}  // namespace sylva
