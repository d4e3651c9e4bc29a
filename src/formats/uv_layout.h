#pragma once

#include <array>
#include <optional>

#include "core/mesh.h"

namespace sylva {

/// What a picture shows beyond its edges.
enum class Wrap { Repeat, Mirror, Clamp };
/// Along U, and along V.
using Wraps = std::array<Wrap, 2>;

/// How a picture lies on a mesh: a uv for each vertex.
struct UvLayout {
  std::vector<vec2> uvs;
  Wraps wraps{};

  bool operator==(const UvLayout&) const = default;
};

/// The place in the picture that `uv` shows.
vec2 wrapped(vec2 uv, const Wraps& wraps);

/// -1 along each axis on which the picture is mirrored at `uv`, and 1 otherwise.
vec2 handednessAt(vec2 uv, const Wraps& wraps);

/// Whether they all lie in one repeat of the picture. If so, they are moved to the first.
bool fitInOnePicture(UvLayout& layout);

/// Cuts triangles where the picture repeats, so that every uv is within 0..1 and shows what it did. None if that makes
/// more than `mostTriangles`.
std::optional<Mesh> foldedIntoPicture(const Mesh& mesh, const Wraps& wraps, size_t mostTriangles);

/// Holds folded uvs `margin` inside a picture that does not repeat plainly, so that no filter reads its opposite edge.
void keepOffTheEdges(std::vector<vec2>& uvs, const Wraps& wraps, float margin);

}  // namespace sylva
