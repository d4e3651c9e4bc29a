#include "render/probes/props.h"

#include <algorithm>
#include <limits>

#include "render/probes/specks.h"

namespace sylva::render {
namespace {

using namespace shading;

/// From further than this many times its own size, a prop hides less of the view than one of a probe's rays stands for.
constexpr float kReachInSizes = 4;

constexpr size_t kMostTriangles = 500'000;

void addTriangles(const World& world, const Instance& instance, const ModelPart& part, float reach, PropTree& tree) {
  const Material& material = world.materials[part.material];
  // A cutout has no inside, and mostly lets light by.
  if (material.surface == Surface::Leaf) return;
  const Mesh& mesh = part.mesh;
  const vec3 painted = material.texture == kNoTexture ? vec3(1) : world.textures[material.texture].meanAlbedo;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) {
      return rotate(instance.rotation, mesh.positions[mesh.indices[i + k]] * instance.scale);
    };
    const vec3 colour = mesh.colours.empty() ? vec3(1) : mesh.colours[mesh.indices[i]];
    tree.triangles.push_back({instance.position + corner(0), corner(1) - corner(0), corner(2) - corner(0),
                              diffuseAlbedo(glm::min(material.tint * painted * colour, 1.0F)), reach});
  }
}

/// Halves the triangles along their box's longest side, until few are left.
void addNodes(PropTree& tree, uint32_t first, uint32_t count) {
  constexpr uint32_t kLeafTriangles = 4;
  constexpr float kFar = std::numeric_limits<float>::max();
  const auto begin = tree.triangles.begin() + first;
  PropNode node{.low = vec3(count > 0 ? kFar : 0), .high = vec3(count > 0 ? -kFar : 0)};
  for (auto triangle = begin; triangle != begin + count; ++triangle) {
    node.reach = std::max(node.reach, triangle->reach);
    node.low = min(node.low, triangle->corner + min(min(triangle->first, triangle->second), 0.0F) - 1e-3F);
    node.high = max(node.high, triangle->corner + max(max(triangle->first, triangle->second), 0.0F) + 1e-3F);
  }
  const size_t index = tree.nodes.size();
  tree.nodes.emplace_back();
  if (count <= kLeafTriangles) {
    node.triangles = first << 4U | count;
  } else {
    const vec3 sides = node.high - node.low;
    const int axis = sides.x >= std::max(sides.y, sides.z) ? 0 : 1 + static_cast<int>(sides.z > sides.y);
    std::ranges::nth_element(begin, begin + count / 2, begin + count, {},
                             [axis](const PropTriangle& t) { return (3.0F * t.corner + t.first + t.second)[axis]; });
    addNodes(tree, first, count / 2);
    addNodes(tree, first + count / 2, count - count / 2);
  }
  node.next = tree.nodes.size();
  tree.nodes[index] = node;
}

}  // namespace

PropTree buildPropTree(const World& world, float leastSize) {
  std::vector<float> sizes;
  for (const Model& model : world.models) {
    float& size = sizes.emplace_back(0);
    for (const ModelPart& part : model.levels.back().parts) {
      for (const vec3& p : part.mesh.positions) size = std::max(size, 2 * glm::length(p));
    }
  }
  const auto counts = [&](const Instance& instance) {
    return world.models[instance.model].kind == ModelKind::Prop && sizes[instance.model] * instance.scale >= leastSize;
  };
  for (;; leastSize = 1.15F * leastSize + 0.01F) {
    size_t triangles = 0;
    for (const Instance& instance : world.instances) {
      if (counts(instance)) triangles += world.models[instance.model].levels.back().triangleCount();
    }
    if (triangles <= kMostTriangles) break;
  }
  PropTree tree;
  for (const Instance& instance : world.instances) {
    const Model& model = world.models[instance.model];
    if (!counts(instance)) continue;
    for (const ModelPart& part : model.levels.back().parts)
      addTriangles(world, instance, part, kReachInSizes * sizes[instance.model] * instance.scale, tree);
  }
  addNodes(tree, 0, tree.triangles.size());
  return tree;
}

}  // namespace sylva::render
