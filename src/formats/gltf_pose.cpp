#include "formats/gltf_pose.h"

#include <glm/mat3x3.hpp>
#include <nlohmann/json.hpp>

#include <set>

#include "core/shading/shared.h"
#include "core/tangents.h"

namespace sylva {
namespace {

using glm::dvec3, glm::dvec4, glm::dmat3, glm::dmat4;

dmat4 transformOf(const Json& node) {
  dmat4 matrix(1);
  if (node.contains("matrix")) {
    const std::array<double, 16> values = node.at("matrix");
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = values[i];
    return matrix;
  }
  const auto move = node.value("translation", std::array<double, 3>{});
  const auto turn = node.value("rotation", std::array<float, 4>{0, 0, 0, 1});
  const auto scale = node.value("scale", std::array<double, 3>{1, 1, 1});
  const vec4 rotation = glm::normalize(vec4(turn[0], turn[1], turn[2], turn[3]));
  for (int axis = 0; axis < 3; ++axis)
    matrix[axis] = dvec4(dvec3(rotate(rotation, vec3(matrix[axis]))) * scale[axis], 0);
  matrix[3] = {move[0], move[1], move[2], 1};
  return matrix;
}

/// Those of the default scene or, in a file with no scenes, every node that has no parent.
Json rootNodes(const GltfReader& reader) {
  const Json& root = reader.root();
  if (root.contains("scenes")) return reader.item("scenes", reader.count(root, "scene")).value("nodes", Json::array());
  Json roots = Json::array();
  if (!root.contains("nodes")) return roots;
  std::set<size_t> children;
  for (const Json& node : root.at("nodes")) children.merge(node.value("children", std::set<size_t>()));
  for (size_t i = 0; i < root.at("nodes").size(); ++i) {
    if (!children.contains(i)) roots.push_back(i);
  }
  return roots;
}

void morph(const GltfReader& reader, const Json& node, const Json& json, GltfPrimitive& primitive) {
  const auto weights =
      node.value("weights", reader.item("meshes", node.at("mesh")).value("weights", std::vector<float>()));
  for (size_t target = 0; target < weights.size() && json.contains("targets"); ++target) {
    if (weights[target] == 0) continue;
    const Json& accessors = json.at("targets").at(target);
    for (auto& [name, values] : primitive.attributes) {
      if (!accessors.contains(name)) continue;
      const std::vector<vec4> changes = reader.vectors(accessors.at(name), name.starts_with("TEXCOORD") ? 2 : 3);
      if (changes.size() != values.size()) reader.refuse("a morph target has not as many values as its mesh");
      for (size_t i = 0; i < values.size(); ++i) values[i] += weights[target] * changes[i];
    }
  }
}

/// From the mesh's space to the scene's, for each joint.
std::vector<dmat4> jointTransforms(const GltfReader& reader, const GltfScene& scene, const Json& skin) {
  const Json& joints = skin.at("joints");
  reader.spend(joints.size() * sizeof(dmat4));
  std::vector<glm::mat4> unbound(joints.size(), glm::mat4(1));
  if (skin.contains("inverseBindMatrices")) unbound = reader.matrices(skin.at("inverseBindMatrices"));
  if (unbound.size() < joints.size()) reader.refuse("a skin has fewer matrices than joints");
  std::vector<dmat4> transforms;
  for (const Json& index : joints) {
    const auto joint = scene.transforms.find(&reader.item("nodes", index));
    if (joint == scene.transforms.end()) reader.refuse("a skin's joint is not in the scene");
    transforms.push_back(joint->second * dmat4(unbound[transforms.size()]));
  }
  return transforms;
}

/// The joints and the weights of four of a vertex's bones.
struct Influence {
  const std::vector<vec4>* joints;
  const std::vector<vec4>* weights;
};

dmat4 skinned(const GltfReader& reader, std::span<const dmat4> joints, std::span<const Influence> influences,
              size_t vertex, const dmat4& unweighted) {
  dmat4 sum(0);
  double total = 0;
  for (const Influence& influence : influences) {
    for (int k = 0; k < 4; ++k) {
      const double weight = (*influence.weights)[vertex][k];
      const double joint = (*influence.joints)[vertex][k];
      if (weight <= 0) continue;
      if (joint < 0 || joint >= static_cast<double>(joints.size()))
        reader.refuse("a vertex names a joint that its skin lacks");
      sum += joints[static_cast<size_t>(joint)] * weight;
      total += weight;
    }
  }
  return total > 0 ? sum / total : unweighted;
}

}  // namespace

GltfScene readGltfScene(const GltfReader& reader) {
  std::vector<std::pair<Json, dmat4>> queue;
  for (const Json& index : rootNodes(reader)) queue.emplace_back(index, dmat4(1));
  GltfScene scene;
  for (size_t next = 0; next < queue.size(); ++next) {
    const Json& node = reader.item("nodes", queue[next].first);
    const dmat4 transform = queue[next].second * transformOf(node);
    if (!scene.transforms.emplace(&node, transform).second)
      reader.refuse(fmt::format("nodes.{} has two parents, or is its own ancestor", queue[next].first.dump()));
    scene.nodes.push_back(&node);
    for (const Json& child : node.value("children", Json::array())) queue.emplace_back(child, transform);
  }
  return scene;
}

GltfPrimitive readPosed(const GltfReader& reader, const GltfScene& scene, const Json& node, const Json& primitive,
                        WantedAttributes wanted) {
  std::vector<std::pair<std::string, std::string>> bones;
  for (size_t set = 0; node.contains("skin"); ++set) {
    std::pair names(fmt::format("JOINTS_{}", set), fmt::format("WEIGHTS_{}", set));
    if (!primitive.at("attributes").contains(names.first) || !primitive.at("attributes").contains(names.second)) break;
    wanted[names.first] = wanted[names.second] = 4;
    bones.push_back(std::move(names));
  }
  GltfPrimitive posed = readPrimitive(reader, primitive, wanted);
  morph(reader, node, primitive, posed);

  std::vector<Influence> influences;
  influences.reserve(bones.size());
  for (const auto& [joints, weights] : bones)
    influences.push_back({&posed.attributes[joints], &posed.attributes[weights]});
  const std::vector<dmat4> joints =
      bones.empty() ? std::vector<dmat4>() : jointTransforms(reader, scene, reader.item("skins", node.at("skin")));
  const dmat4& placing = scene.transforms.at(&node);
  std::vector<vec4>& positions = posed.attributes["POSITION"];
  const auto normals = posed.attributes.find("NORMAL");
  std::vector<bool> mirrored(positions.size());
  for (size_t i = 0; i < positions.size(); ++i) {
    // A skin takes the place of its node's transform.
    const dmat4 transform = skinned(reader, joints, influences, i, placing);
    const dmat3 axes(transform);
    const dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    mirrored[i] = glm::dot(axes[0], cofactors[0]) < 0;
    positions[i] = transform * dvec4(dvec3(positions[i]), 1);
    if (normals == posed.attributes.end()) continue;
    const dvec3 normal = cofactors * dvec3(normals->second[i]) * (mirrored[i] ? -1.0 : 1.0);
    normals->second[i] = vec4(unitNormal(vec3(glm::normalize(normal))), 0);
  }
  for (size_t first = 0; first < posed.corners.size(); first += 3) {
    if (mirrored[posed.corners[first]]) std::swap(posed.corners[first + 1], posed.corners[first + 2]);
  }
  return posed;
}

}  // namespace sylva
