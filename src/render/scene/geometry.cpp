#include "render/scene/geometry.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <glm/packing.hpp>
#include <limits>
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

void addVertex(Geometry& geometry, const Mesh& mesh, uint32_t index, Surface surface) {
  const vec2 uv = mesh.uvs.empty() ? vec2(0) : mesh.uvs[index];
  vec4 sway = mesh.sway.empty() ? vec4(0, 0, 0, 1) : mesh.sway[index];
  sway.y = surface == Surface::Leaf ? uv.y : 0;
  geometry.placedVertices.push_back({mesh.positions[index], glm::packUnorm4x8(sway)});
  geometry.shadedVertices.push_back({{uv.x, 1 - uv.y},
                                     packFractions(mesh.normals[index] * 0.5F + 0.5F),
                                     packFractions(mesh.colours.empty() ? vec3(1) : glm::sqrt(mesh.colours[index]))});
}

/// Adds the triangles of the meshlet whose vertices were just added, and measures it.
void finishMeshlet(Geometry& geometry, Meshlet meshlet, const unsigned char* corners) {
  const std::span placed = std::span(geometry.placedVertices).subspan(meshlet.firstVertex);
  const std::span shaded = std::span(geometry.shadedVertices).subspan(meshlet.firstVertex);
  float twiceArea = std::numeric_limits<float>::min();
  float twiceUvArea = 0;
  for (uint32_t i = 0; i < meshlet.triangleCount; ++i, corners += 3) {
    const uint32_t a = corners[0];
    const uint32_t b = corners[1];
    const uint32_t c = corners[2];
    geometry.triangles.push_back(a | b << 8U | c << 16U);
    twiceArea += length(cross(placed[b].position - placed[a].position, placed[c].position - placed[a].position));
    twiceUvArea += length(cross(vec3(shaded[b].uv - shaded[a].uv, 0), vec3(shaded[c].uv - shaded[a].uv, 0)));
  }
  const vec4 sphere = boundingSphere(placed);
  meshlet.centre = sphere;
  meshlet.radius = sphere.w;
  meshlet.uvPerMetre = std::sqrt(twiceUvArea / twiceArea);
  meshlet.triangleSize = std::sqrt(twiceArea / static_cast<float>(meshlet.triangleCount));
  geometry.meshlets.push_back(meshlet);
}

void addPart(Geometry& geometry, const ModelPart& part, Surface surface, uint32_t kindAndLevel) {
  const Mesh& mesh = part.mesh;
  if (mesh.indices.empty()) return;
  const size_t most = meshopt_buildMeshletsBound(mesh.indices.size(), kMeshletVertices, kMeshletTriangles);
  std::vector<meshopt_Meshlet> clusters(most);
  std::vector<unsigned> vertices(most * kMeshletVertices);
  std::vector<unsigned char> corners(most * kMeshletTriangles * 3);
  clusters.resize(meshopt_buildMeshlets(clusters.data(), vertices.data(), corners.data(), mesh.indices.data(),
                                        mesh.indices.size(), &mesh.positions[0].x, mesh.positions.size(), sizeof(vec3),
                                        kMeshletVertices, kMeshletTriangles, 0));
  for (const meshopt_Meshlet& cluster : clusters) {
    const Meshlet meshlet{.firstVertex = static_cast<uint32_t>(geometry.placedVertices.size()),
                          .vertexCount = cluster.vertex_count,
                          .firstTriangle = static_cast<uint32_t>(geometry.triangles.size()),
                          .triangleCount = cluster.triangle_count,
                          .material = part.material,
                          .kindAndLevel = kindAndLevel};
    for (const unsigned index : std::span(vertices).subspan(cluster.vertex_offset, cluster.vertex_count)) {
      addVertex(geometry, mesh, index, surface);
    }
    finishMeshlet(geometry, meshlet, &corners[cluster.triangle_offset]);
  }
}

uint32_t kindOf(ModelKind kind) {
  if (kind == ModelKind::Terrain) return kKindRigid;
  return kind == ModelKind::Tree ? kKindTree : kKindBlade;
}

Geometry buildModel(const Model& model, std::span<const Material> materials) {
  Geometry geometry;
  const auto levelCount = static_cast<uint32_t>(model.levels.size());
  for (uint32_t level = 0; level < levelCount; ++level) {
    const auto first = static_cast<uint32_t>(geometry.meshlets.size());
    for (const ModelPart& part : model.levels[level].parts) {
      const uint32_t kind = part.mesh.sway.empty() ? kKindRigid : kindOf(model.kind);
      addPart(geometry, part, materials[part.material].surface, kind | level << 8U);
    }
    const auto count = static_cast<uint32_t>(geometry.meshlets.size()) - first;
    geometry.levels.push_back({first, count, model.levels[level].error});
  }
  // The wind divides by the height.
  float height = 0.01F;
  for (const PlacedVertex& vertex : geometry.placedVertices) height = std::max(height, vertex.position.y);
  const vec4 sphere = boundingSphere(geometry.placedVertices);
  geometry.models.push_back({sphere, sphere.w, height, kindOf(model.kind), 0, levelCount});
  return geometry;
}

void append(Geometry& whole, Geometry part) {
  for (DrawnModel& model : part.models) model.firstLevel += whole.levels.size();
  for (DrawnLevel& level : part.levels) level.firstMeshlet += whole.meshlets.size();
  for (Meshlet& meshlet : part.meshlets) {
    meshlet.firstVertex += whole.placedVertices.size();
    meshlet.firstTriangle += whole.triangles.size();
  }
  const auto extend = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  extend(whole.placedVertices, part.placedVertices);
  extend(whole.shadedVertices, part.shadedVertices);
  extend(whole.triangles, part.triangles);
  extend(whole.meshlets, part.meshlets);
  extend(whole.levels, part.levels);
  extend(whole.models, part.models);
}

}  // namespace

Geometry buildGeometry(const World& world) {
  std::vector<Geometry> parts(world.models.size());
  parallelFor(parts.size(), [&](size_t i) { parts[i] = buildModel(world.models[i], world.materials); });
  Geometry whole;
  for (Geometry& part : parts) append(whole, std::move(part));
  return whole;
}

}  // namespace sylva::render
