#include "foliage/props/simplify.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace sylva {
namespace {

struct Attempt {
  std::vector<uint32_t> indices;
  /// As a share of the shell's size.
  float error = 0;
};

Attempt collapseEdges(const Shell& shell, size_t triangles) {
  Attempt result{std::vector<uint32_t>(shell.indices.size())};
  result.indices.resize(meshopt_simplify(result.indices.data(), shell.indices.data(), shell.indices.size(),
                                         &shell.vertices[0].position.x, shell.vertices.size(), sizeof(Shell::Vertex),
                                         3 * triangles, 1, 0, &result.error));
  return result;
}

Attempt clusterVertices(const Shell& shell, size_t triangles) {
  Attempt result{std::vector<uint32_t>(shell.indices.size())};
  result.indices.resize(meshopt_simplifySloppy(result.indices.data(), shell.indices.data(), shell.indices.size(),
                                               &shell.vertices[0].position.x, shell.vertices.size(),
                                               sizeof(Shell::Vertex), 3 * triangles, 1, &result.error));
  return result;
}

/// For what is only specks, which clustering would leave nothing of.
Attempt keepLargest(const Shell& shell, size_t triangles) {
  std::vector<uint32_t> order(shell.triangleCount());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [&](uint32_t i) { return -glm::length(shell.triangle(i).facing()); });
  order.resize(std::min(order.size(), triangles));
  Attempt result;
  for (const size_t i : order) {
    for (size_t corner = 0; corner < 3; ++corner) result.indices.push_back(shell.indices[3 * i + corner]);
  }
  return result;
}

Shell withoutSeams(Shell shell) {
  for (Shell::Vertex& vertex : shell.vertices) vertex = {vertex.position};
  shell.tidy();
  return shell;
}

/// Gives bare triangles the material, uvs and colours of the source under them. Each is sampled near its middle and
/// stretched out to its corners, unless a seam runs there: then it takes the look of its middle alone.
Shell dressed(const Shell& bare, const Shell& source) {
  constexpr float kInset = 0.25F;
  const TriangleTree tree(source.triangles());
  struct Sample {
    Shell::Vertex vertex;
    /// The most that uv changes in a metre.
    float uvRate = 0;
  };
  const auto sampleAt = [&](const vec3& point) {
    const TriangleTree::Nearest nearest = tree.nearestTo(point);
    const auto corner = [&](size_t i) { return source.vertices[source.indices[3 * size_t{nearest.triangle} + i % 3]]; };
    Sample sample{{nearest.point, vec2(0), vec3(0), corner(0).material}};
    float total = 0;
    for (size_t i = 0; i < 3; ++i) {
      const Shell::Vertex b = corner(i + 1);
      const Shell::Vertex c = corner(i + 2);
      const float weight = glm::length(glm::cross(b.position - nearest.point, c.position - nearest.point)) + 1e-20F;
      sample.vertex.uv += weight * corner(i).uv;
      sample.vertex.colour += weight * corner(i).colour;
      sample.uvRate = std::max(sample.uvRate, glm::distance(b.uv, c.uv) / glm::distance(b.position, c.position));
      total += weight;
    }
    sample.vertex.uv /= total;
    sample.vertex.colour /= total;
    return sample;
  };
  Shell shell;
  for (const Triangle& triangle : bare.triangles()) {
    const auto [middle, uvRate] = sampleAt(triangle.centre());
    for (const vec3& corner : triangle.corners) {
      const Shell::Vertex inset = sampleAt(glm::mix(triangle.centre(), corner, kInset)).vertex;
      const bool joined =
          inset.material == middle.material &&
          glm::distance(inset.uv, middle.uv) <= 2 * uvRate * glm::distance(inset.position, middle.position);
      shell.indices.push_back(shell.vertices.size());
      shell.vertices.push_back({corner, joined ? middle.uv + (inset.uv - middle.uv) / kInset : middle.uv,
                                joined ? inset.colour : middle.colour, middle.material});
    }
  }
  return shell;
}

}  // namespace

Shell simplified(Shell shell, size_t triangles) {
  constexpr float kHarmlessError = 0.003F;
  shell.tidy();
  if (shell.triangleCount() <= triangles) return shell;
  const auto fits = [&](const Attempt& attempt) {
    return !attempt.indices.empty() && attempt.indices.size() <= 3 * triangles;
  };
  Attempt seamed = collapseEdges(shell, triangles);
  if (!fits(seamed) || seamed.error > kHarmlessError) {
    Shell bare = withoutSeams(shell);
    Attempt welded = collapseEdges(bare, triangles);
    if (!fits(seamed) || (fits(welded) && seamed.error > 2 * welded.error)) {
      if (!fits(welded)) welded = clusterVertices(bare, triangles);
      if (!fits(welded)) welded = keepLargest(bare, triangles);
      bare.indices = std::move(welded.indices);
      return dressed(bare, shell);
    }
  }
  shell.indices = std::move(seamed.indices);
  shell.tidy();
  return shell;
}

}  // namespace sylva
