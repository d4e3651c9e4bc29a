#include "foliage/props/shell.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/noise.h"
#include "core/tangents.h"

namespace sylva {
namespace {

constexpr uint32_t kNone = ~0U;

/// The normal at each corner: the mean, by area, of the faces there that are not across a sharp edge.
std::vector<vec3> cornerNormals(const Shell& shell) {
  constexpr float kCreaseCosine = 0.62F;
  const std::vector<uint32_t> places = shell.places();
  std::vector<vec3> facings(shell.triangleCount());
  std::vector<vec3> units(facings.size());
  for (size_t i = 0; i < facings.size(); ++i) {
    facings[i] = shell.triangle(i).facing();
    units[i] = unitNormal(facings[i]);
  }
  std::vector<uint32_t> firstAt(places.size(), kNone);
  std::vector<uint32_t> next(shell.indices.size());
  for (uint32_t i = 0; i < next.size(); ++i) next[i] = std::exchange(firstAt[places[shell.indices[i]]], i);
  std::vector<vec3> normals(next.size());
  for (size_t i = 0; i < next.size(); ++i) {
    vec3 sum(0);
    for (uint32_t other = firstAt[places[shell.indices[i]]]; other != kNone; other = next[other]) {
      if (glm::dot(units[other / 3], units[i / 3]) > kCreaseCosine) sum += facings[other / 3];
    }
    normals[i] = glm::dot(sum, sum) > 0 ? glm::normalize(sum) : units[i / 3];
  }
  return normals;
}

}  // namespace

Triangle Shell::triangle(size_t index) const {
  const uint32_t* corner = &indices[3 * index];
  return {{vertices[corner[0]].position, vertices[corner[1]].position, vertices[corner[2]].position}};
}

std::vector<Triangle> Shell::triangles() const {
  std::vector<Triangle> all(triangleCount());
  for (size_t i = 0; i < all.size(); ++i) all[i] = triangle(i);
  return all;
}

std::vector<uint32_t> Shell::places() const {
  std::vector<vec3> positions(vertices.size());
  // Adding zero turns -0 into 0, whose bytes differ.
  std::ranges::transform(vertices, positions.begin(), [](const Vertex& vertex) { return vertex.position + 0.0F; });
  std::vector<uint32_t> numbers(vertices.size());
  meshopt_generateVertexRemap(numbers.data(), nullptr, numbers.size(), positions.data(), numbers.size(), sizeof(vec3));
  return numbers;
}

void Shell::append(const Shell& other) {
  for (const uint32_t index : other.indices) indices.push_back(index + vertices.size());
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
}

void Shell::tidy() {
  size_t kept = 0;
  for (size_t i = 0; i < triangleCount(); ++i) {
    const auto [a, b, c] = triangle(i).corners;
    if (a == b || b == c || c == a) continue;
    for (size_t corner = 0; corner < 3; ++corner) indices[kept++] = indices[3 * i + corner];
  }
  indices.resize(kept);
  if (kept == 0) {
    vertices.clear();
    return;
  }
  for (Vertex& vertex : vertices) vertex.position += 0.0F;
  std::vector<uint32_t> remap(vertices.size());
  std::vector<Vertex> merged(
      meshopt_generateVertexRemap(remap.data(), indices.data(), kept, vertices.data(), remap.size(), sizeof(Vertex)));
  for (uint32_t& index : indices) {
    merged[remap[index]] = vertices[index];
    index = remap[index];
  }
  vertices = std::move(merged);
}

void Shell::slice(const std::function<float(const Vertex&)>& field) {
  std::vector<float> values(vertices.size());
  std::ranges::transform(vertices, values.begin(), field);
  std::unordered_map<uint64_t, uint32_t> cuts;
  const auto cut = [&](uint32_t a, uint32_t b) {
    // Both sides of a seam must round alike.
    if (values[a] > 0) std::swap(a, b);
    const auto [found, isNew] = cuts.try_emplace(uint64_t{a} << 32U | b, vertices.size());
    if (isNew) {
      const float t = glm::clamp(values[a] / (values[a] - values[b]), 0.01F, 0.99F);
      const Vertex from = vertices[a];
      const Vertex to = vertices[b];
      vertices.push_back({glm::mix(from.position, to.position, t), glm::mix(from.uv, to.uv, t),
                          glm::mix(from.colour, to.colour, t), from.material});
    }
    return found->second;
  };
  for (size_t i = 0, end = indices.size(); i < end; i += 3) {
    uint32_t* corner = &indices[i];
    const auto above = [&](int n) { return values[corner[n]] > 0; };
    if (above(0) == above(1) && above(1) == above(2)) continue;
    while (above(1) != above(2)) std::rotate(corner, corner + 1, corner + 3);
    const uint32_t b = corner[1];
    const uint32_t c = corner[2];
    const uint32_t ab = corner[1] = cut(corner[0], b);
    const uint32_t ac = corner[2] = cut(corner[0], c);
    indices.insert(indices.end(), {ab, b, c, ab, c, ac});
  }
}

Shell shellOf(const std::vector<ModelPart>& parts) {
  Shell shell;
  for (const auto& [mesh, material] : parts) {
    for (const uint32_t index : mesh.indices) shell.indices.push_back(index + shell.vertices.size());
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      shell.vertices.push_back({mesh.positions[i], mesh.uvs.empty() ? vec2(0) : mesh.uvs[i],
                                mesh.colours.empty() ? vec3(1) : mesh.colours[i], material});
    }
  }
  shell.tidy();
  return shell;
}

std::vector<ModelPart> partsOf(const Shell& shell) {
  struct Copy {
    uint32_t index;
    uint32_t next;
  };
  const std::vector<vec3> normals = cornerNormals(shell);
  std::map<uint32_t, Mesh> meshes;
  std::vector<uint32_t> firstCopy(shell.vertices.size(), kNone);
  std::vector<Copy> copies;
  for (size_t i = 0; i < normals.size(); ++i) {
    const Shell::Vertex& vertex = shell.vertices[shell.indices[i]];
    Mesh& mesh = meshes[vertex.material];
    uint32_t& first = firstCopy[shell.indices[i]];
    uint32_t copy = first;
    while (copy != kNone && glm::dot(mesh.normals[copies[copy].index], normals[i]) < 0.97F) copy = copies[copy].next;
    if (copy == kNone) {
      copies.push_back({static_cast<uint32_t>(mesh.positions.size()), first});
      copy = first = copies.size() - 1;
      mesh.positions.push_back(vertex.position);
      mesh.normals.push_back(normals[i]);
      mesh.uvs.push_back(vertex.uv);
      mesh.colours.push_back(vertex.colour);
    }
    mesh.indices.push_back(copies[copy].index);
  }
  std::vector<ModelPart> parts;
  parts.reserve(meshes.size());
  for (auto& [material, mesh] : meshes) parts.push_back({std::move(mesh), material});
  return parts;
}

float solidNoise(const vec3& point, uint32_t seed) {
  const vec3 p = point + 0.37F * vec3(point.z, point.x, -point.y);
  return 0.5F * (gradientNoise({p.x, p.y}, seed) + gradientNoise({p.y + 0.3F, p.z}, seed + 101) +
                 gradientNoise({p.z + 0.6F, p.x + 0.4F}, seed + 202));
}

}  // namespace sylva
