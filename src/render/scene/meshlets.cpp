#include "render/scene/meshlets.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <glm/packing.hpp>
#include <limits>
#include <numeric>

#include "core/triangle_tree.h"
#include "foliage/sprig_places.h"
#include "render/scene/gather.h"

namespace sylva::render {
namespace {

uint32_t packFractions(const vec3& fractions) {
  const uvec3 bits(glm::clamp(fractions, 0.0F, 1.0F) * 1023.0F + 0.5F);
  return bits.x | bits.y << 10U | bits.z << 20U;
}

uvec2 packHalves(const vec4& v) { return {glm::packHalf2x16({v.x, v.y}), glm::packHalf2x16({v.z, v.w})}; }

VertexPivots pivotsOf(const TreePoint& point) { return {packHalves(point.branch), packHalves(point.twig)}; }

/// Cuts one part into meshlets.
class PartCutter {
 public:
  PartCutter(ModelArrays& arrays, const Mesh& mesh, const Material& material, const PartCut& cut)
      : arrays_(arrays), mesh_(mesh), material_(material), kind_(cut.kind), grouping_(cut.grouping) {
    blank_ = {.material = cut.material, .kindAndLevel = cut.kind | cut.level << 8U};
    marksStalks_ = std::ranges::any_of(mesh_.sway, [](const vec4& sway) { return sway.y < 1; });
  }

  void cut() {
    if (kind_ == kKindImpostor) return cutImpostor();
    if (grouping_ == Grouping::Bunches) return cutBunches();
    const size_t most = meshopt_buildMeshletsBound(mesh_.indices.size(), kMeshletVertices, kMeshletTriangles);
    std::vector<meshopt_Meshlet> clusters(most);
    std::vector<unsigned> vertices(most * kMeshletVertices);
    std::vector<unsigned char> corners(most * kMeshletTriangles * 3);
    if (grouping_ == Grouping::InOrder) {
      clusters.resize(meshopt_buildMeshletsScan(clusters.data(), vertices.data(), corners.data(), mesh_.indices.data(),
                                                mesh_.indices.size(), mesh_.positions.size(), kMeshletVertices,
                                                kMeshletTriangles));
    } else {
      clusters.resize(meshopt_buildMeshlets(clusters.data(), vertices.data(), corners.data(), mesh_.indices.data(),
                                            mesh_.indices.size(), &mesh_.positions[0].x, mesh_.positions.size(),
                                            sizeof(vec3), kMeshletVertices, kMeshletTriangles, 0));
    }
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

  void cutBunches() {
    const std::vector<SprigPlace> places = sprigPlacesOf(mesh_);
    std::vector<Gathered> cards;
    cards.reserve(places.size());
    for (const SprigPlace& place : places) cards.push_back({place.middle(), static_cast<uint32_t>(cards.size())});
    gatherIntoRuns(cards, kBunchCards);
    for (size_t first = 0; first < cards.size(); first += kBunchCards) {
      std::vector<unsigned> vertices;
      std::vector<unsigned char> corners;
      for (size_t i = first; i < first + kBunchCards; ++i) {
        TreeSprig& sprig = arrays_.sprigs.emplace_back();
        if (i >= cards.size()) continue;
        const SprigPlace& place = places[cards[i].index];
        sprig = {place.stalk, place.width, place.rotation, pivotsOf(pointOf(place.vertex)), mesh_.sway[place.vertex].w};
        const auto indices =
            std::span(mesh_.indices).subspan(size_t{3} * place.firstTriangle, size_t{3} * place.triangleCount);
        const auto [least, most] = std::ranges::minmax(indices);
        for (const uint32_t index : indices) corners.push_back(vertices.size() + index - least);
        for (uint32_t index = least; index <= most; ++index) vertices.push_back(index);
      }
      addMeshlet(vertices, corners);
    }
  }

  [[nodiscard]] TreePoint pointOf(uint32_t index) const {
    const bool hinged = !mesh_.branchPivots.empty();
    return {mesh_.positions[index], hinged ? mesh_.branchPivots[index] : vec4(kRigid),
            hinged ? mesh_.twigPivots[index] : vec4(kRigid), flutterOf(index)};
  }

  /// Tight cards mark their stalks in `sway`. Ez Tree's are whole pictures, with the stalk at V = 0.
  [[nodiscard]] float flutterOf(uint32_t index) const {
    if (material_.surface != Surface::Leaf || mesh_.sway.empty()) return 0;
    return std::clamp(marksStalks_ ? 4 * mesh_.sway[index].y - 3 : mesh_.uvs[index].y, 0.0F, 1.0F);
  }

  /// Returns the most that a wind of strength 1 moves it.
  float addVertex(uint32_t index) {
    const TreePoint point = pointOf(index);
    const vec2 uv = mesh_.uvs.empty() ? vec2(0) : mesh_.uvs[index];
    vec4 sway = mesh_.sway.empty() ? vec4(0, 0, 0, 1) : mesh_.sway[index];
    sway.y = point.flutter;
    arrays_.placedVertices.push_back({point.position, glm::packUnorm4x8(sway)});
    arrays_.pivots.push_back(pivotsOf(point));
    arrays_.shadedVertices.push_back(
        {{uv.x, 1 - uv.y},
         packFractions(mesh_.normals[index] * 0.5F + 0.5F),
         packFractions(mesh_.colours.empty() ? vec3(1) : glm::sqrt(mesh_.colours[index]))});
    if (kind_ == kKindRigid || kind_ == kKindTile) return 0;
    if (kind_ == kKindSprig)
      return bends(point.twig) ? kLeafTurn * point.twig.w * distance(point.position, vec3(point.twig)) : 0;
    return kind_ == kKindBlade ? bladeReach(length(point.position)) : treeReach(point);
  }

  Meshlet& addMeshlet(std::span<const unsigned> vertices, std::span<const unsigned char> corners) {
    const size_t triangles = corners.size() / 3;
    Meshlet& meshlet = arrays_.meshlets.emplace_back(blank_);
    meshlet.firstVertex = arrays_.placedVertices.size();
    meshlet.firstTriangle = arrays_.triangles.size();
    meshlet.counts = vertices.size() | triangles << 8U;
    for (const unsigned index : vertices) meshlet.reach = std::max(meshlet.reach, addVertex(index));

    const std::span placed = std::span(arrays_.placedVertices).subspan(meshlet.firstVertex);
    const std::span shaded = std::span(arrays_.shadedVertices).subspan(meshlet.firstVertex);
    float twiceArea = std::numeric_limits<float>::min();
    float twiceUvArea = 0;
    for (size_t i = 0; i < corners.size(); i += 3) {
      const uint32_t a = corners[i];
      const uint32_t b = corners[i + 1];
      const uint32_t c = corners[i + 2];
      arrays_.triangles.push_back(a | b << 8U | c << 16U);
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

  ModelArrays& arrays_;
  const Mesh& mesh_;
  const Material& material_;
  uint32_t kind_;
  Grouping grouping_;
  Meshlet blank_{};
  bool marksStalks_ = false;
};

}  // namespace

vec4 boundingSphere(std::span<const PlacedVertex> vertices) {
  if (vertices.empty()) return vec4(0);
  Extent box;
  for (const PlacedVertex& vertex : vertices) box.add(vertex.position);
  const vec3 centre = box.centre();
  float radius = 0;
  for (const PlacedVertex& vertex : vertices) radius = std::max(radius, glm::distance(vertex.position, centre));
  return {centre, radius};
}

void cutPart(ModelArrays& arrays, const Mesh& mesh, const Material& material, const PartCut& cut) {
  if (!mesh.indices.empty()) PartCutter(arrays, mesh, material, cut).cut();
}

}  // namespace sylva::render
