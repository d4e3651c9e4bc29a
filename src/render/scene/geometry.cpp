#include "render/scene/geometry.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <glm/packing.hpp>
#include <limits>
#include <numeric>
#include <span>

#include "core/parallel.h"

namespace sylva::render {
namespace {

uint32_t packFractions(const vec3& fractions) {
  const uvec3 bits(glm::clamp(fractions, 0.0F, 1.0F) * 1023.0F + 0.5F);
  return bits.x | bits.y << 10U | bits.z << 20U;
}

/// The sphere about the middle of the vertices' box that holds them all.
vec4 boundingSphere(std::span<const PlacedVertex> vertices) {
  if (vertices.empty()) return vec4(0);
  vec3 low = vertices[0].position;
  vec3 high = low;
  for (const PlacedVertex& vertex : vertices) {
    low = glm::min(low, vertex.position);
    high = glm::max(high, vertex.position);
  }
  const vec3 centre = (low + high) / 2.0F;
  float radius = 0;
  for (const PlacedVertex& vertex : vertices) radius = std::max(radius, glm::distance(vertex.position, centre));
  return {centre, radius};
}

uvec2 packHalves(const vec4& v) { return {glm::packHalf2x16({v.x, v.y}), glm::packHalf2x16({v.z, v.w})}; }

/// Cuts one part into meshlets.
class PartCutter {
 public:
  PartCutter(ModelArrays& geometry, const ModelPart& part, const Material& material, uint32_t kind, uint32_t level)
      : geometry_(geometry), mesh_(part.mesh), material_(material), kind_(kind) {
    blank_ = {.material = part.material, .kindAndLevel = kind | level << 8U};
    marksStalks_ = std::ranges::any_of(mesh_.sway, [](const vec4& sway) { return sway.y < 1; });
  }

  void cut() {
    if (mesh_.indices.empty()) return;
    if (kind_ == kKindImpostor) return cutImpostor();
    const size_t most = meshopt_buildMeshletsBound(mesh_.indices.size(), kMeshletVertices, kMeshletTriangles);
    std::vector<meshopt_Meshlet> clusters(most);
    std::vector<unsigned> vertices(most * kMeshletVertices);
    std::vector<unsigned char> corners(most * kMeshletTriangles * 3);
    clusters.resize(meshopt_buildMeshlets(clusters.data(), vertices.data(), corners.data(), mesh_.indices.data(),
                                          mesh_.indices.size(), &mesh_.positions[0].x, mesh_.positions.size(),
                                          sizeof(vec3), kMeshletVertices, kMeshletTriangles, 0));
    for (const meshopt_Meshlet& cluster : clusters) {
      addMeshlet(std::span(vertices).subspan(cluster.vertex_offset, cluster.vertex_count),
                 std::span(corners).subspan(cluster.triangle_offset, cluster.triangle_count * 3));
    }
  }

 private:
  /// One meshlet holds every view's vertices, and the triangles of three quads.
  void cutImpostor() {
    constexpr std::array<unsigned char, 3 * kImpostorTriangles> kQuads{0, 1, 2, 0, 2, 3,  4, 5,  6,
                                                                       4, 6, 7, 8, 9, 10, 8, 10, 11};
    std::vector<unsigned> vertices(mesh_.positions.size());
    std::iota(vertices.begin(), vertices.end(), 0);
    Meshlet& meshlet = addMeshlet(vertices, kQuads);
    meshlet.counts = 2 * kImpostorTriangles | kImpostorTriangles << 8U;
    meshlet.radius += material_.depthRange / 2;
  }

  /// Tight cards mark their stalks in `sway`. Ez Tree's are whole pictures, with the stalk at V = 0.
  [[nodiscard]] float flutterOf(uint32_t index) const {
    if (material_.surface != Surface::Leaf || mesh_.sway.empty()) return 0;
    return std::clamp(marksStalks_ ? 4 * mesh_.sway[index].y - 3 : mesh_.uvs[index].y, 0.0F, 1.0F);
  }

  /// Returns the most that a wind of strength 1 moves it.
  float addVertex(uint32_t index) {
    const bool hinged = !mesh_.branchPivots.empty();
    const TreePoint point{mesh_.positions[index], hinged ? mesh_.branchPivots[index] : vec4(kRigid),
                          hinged ? mesh_.twigPivots[index] : vec4(kRigid), flutterOf(index)};
    const vec2 uv = mesh_.uvs.empty() ? vec2(0) : mesh_.uvs[index];
    vec4 sway = mesh_.sway.empty() ? vec4(0, 0, 0, 1) : mesh_.sway[index];
    sway.y = point.flutter;
    geometry_.placedVertices.push_back({point.position, glm::packUnorm4x8(sway)});
    geometry_.pivots.push_back({packHalves(point.branch), packHalves(point.twig)});
    geometry_.shadedVertices.push_back(
        {{uv.x, 1 - uv.y},
         packFractions(mesh_.normals[index] * 0.5F + 0.5F),
         packFractions(mesh_.colours.empty() ? vec3(1) : glm::sqrt(mesh_.colours[index]))});
    if (kind_ == kKindRigid) return 0;
    return kind_ == kKindBlade ? bladeReach(length(point.position)) : treeReach(point);
  }

  Meshlet& addMeshlet(std::span<const unsigned> vertices, std::span<const unsigned char> corners) {
    const size_t triangles = corners.size() / 3;
    Meshlet& meshlet = geometry_.meshlets.emplace_back(blank_);
    meshlet.firstVertex = geometry_.placedVertices.size();
    meshlet.firstTriangle = geometry_.triangles.size();
    meshlet.counts = vertices.size() | triangles << 8U;
    for (const unsigned index : vertices) meshlet.reach = std::max(meshlet.reach, addVertex(index));

    const std::span placed = std::span(geometry_.placedVertices).subspan(meshlet.firstVertex);
    const std::span shaded = std::span(geometry_.shadedVertices).subspan(meshlet.firstVertex);
    float twiceArea = std::numeric_limits<float>::min();
    float twiceUvArea = 0;
    for (size_t i = 0; i < corners.size(); i += 3) {
      const uint32_t a = corners[i];
      const uint32_t b = corners[i + 1];
      const uint32_t c = corners[i + 2];
      geometry_.triangles.push_back(a | b << 8U | c << 16U);
      twiceArea += length(cross(placed[b].position - placed[a].position, placed[c].position - placed[a].position));
      twiceUvArea += length(cross(vec3(shaded[b].uv - shaded[a].uv, 0), vec3(shaded[c].uv - shaded[a].uv, 0)));
    }
    const vec4 sphere = boundingSphere(placed);
    meshlet.centre = sphere;
    meshlet.radius = sphere.w;
    meshlet.uvPerMetre = std::sqrt(twiceUvArea / twiceArea);
    meshlet.triangleSize = std::sqrt(twiceArea / static_cast<float>(triangles));
    return meshlet;
  }

  ModelArrays& geometry_;
  const Mesh& mesh_;
  const Material& material_;
  uint32_t kind_;
  Meshlet blank_{};
  bool marksStalks_ = false;
};

uint32_t kindOf(ModelKind kind) {
  if (kind == ModelKind::Tree) return kKindTree;
  return kind == ModelKind::Cover ? kKindBlade : kKindRigid;
}

Geometry buildModel(const Model& model, std::span<const Material> materials) {
  Geometry built;
  ModelArrays& geometry = built.arrays.emplace_back();
  size_t vertices = 0;
  for (const ModelLevel& level : model.levels) {
    for (const ModelPart& part : level.parts) vertices += part.mesh.positions.size();
  }
  // Meshlets repeat the vertices on their borders.
  geometry.placedVertices.reserve(2 * vertices);
  geometry.shadedVertices.reserve(2 * vertices);
  geometry.pivots.reserve(2 * vertices);
  const auto levelCount = static_cast<uint32_t>(model.levels.size());
  for (uint32_t level = 0; level < levelCount; ++level) {
    const auto first = static_cast<uint32_t>(geometry.meshlets.size());
    for (const ModelPart& part : model.levels[level].parts) {
      const Material& material = materials[part.material];
      const uint32_t meshKind = part.mesh.sway.empty() ? kKindRigid : kindOf(model.kind);
      PartCutter(geometry, part, material, material.surface == Surface::Impostor ? kKindImpostor : meshKind, level)
          .cut();
    }
    const auto count = static_cast<uint32_t>(geometry.meshlets.size()) - first;
    built.levels.push_back({first, count, model.levels[level].error});
  }
  // The wind divides by the height.
  float height = 0.01F;
  for (const PlacedVertex& vertex : geometry.placedVertices) height = std::max(height, vertex.position.y);
  float reach = 0;
  for (const Meshlet& meshlet : geometry.meshlets) reach = std::max(reach, meshlet.reach);
  const vec4 sphere = boundingSphere(geometry.placedVertices);
  built.models.push_back({sphere, sphere.w, height, kindOf(model.kind), 0, levelCount, reach});
  return built;
}

}  // namespace

Geometry buildGeometry(const World& world) {
  std::vector<Geometry> parts(world.models.size());
  parallelFor(parts.size(), [&](size_t i) { parts[i] = buildModel(world.models[i], world.materials); });
  Geometry whole;
  // The vertices, triangles and meshlets so far.
  uvec3 counts(0);
  for (Geometry& part : parts) {
    ModelArrays& arrays = whole.arrays.emplace_back(std::move(part.arrays[0]));
    whole.models.push_back(part.models[0]);
    whole.models.back().firstLevel = whole.levels.size();
    for (const DrawnLevel& level : part.levels)
      whole.levels.push_back({level.firstMeshlet + counts.z, level.meshletCount, level.error});
    for (Meshlet& meshlet : arrays.meshlets) {
      meshlet.firstVertex += counts.x;
      meshlet.firstTriangle += counts.y;
    }
    counts += uvec3(arrays.placedVertices.size(), arrays.triangles.size(), arrays.meshlets.size());
  }
  return whole;
}

}  // namespace sylva::render
