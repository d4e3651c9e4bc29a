#include "formats/gltf_prop.h"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <nlohmann/json.hpp>

#include <cmath>
#include <filesystem>
#include <set>

#include "core/tangents.h"
#include "formats/gltf_primitive.h"
#include "formats/gltf_prop_material.h"
#include "formats/text_lines.h"

namespace sylva {
namespace {

using glm::dvec3, glm::dvec4, glm::dmat3, glm::dmat4;

constexpr double kFurthestVertex = 1e6;

void checkVersionAndExtensions(const GltfReader& reader) {
  constexpr std::array<std::string_view, 4> kKnown{kDracoExtension, "EXT_texture_webp", "KHR_texture_transform",
                                                   "KHR_mesh_quantization"};
  if (!reader.root().contains("asset") || !reader.root().at("asset").value("version", "").starts_with("2.")) {
    throw Error("{}: it is not a glTF 2 file; export it as glTF 2.0", reader.source());
  }
  for (const std::string& name : reader.root().value("extensionsRequired", std::vector<std::string>())) {
    if (std::ranges::find(kKnown, name) == kKnown.end()) {
      throw Error("{}: it requires the extension {:.60}, which Sylva cannot read; export it without that",
                  reader.source(), name);
    }
  }
}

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

struct PlacedPrimitive {
  const Json* primitive;
  dmat4 transform;
};

void checkTriangleCount(size_t triangles, std::string_view source) {
  if (triangles > kMaxPropTriangles)
    throw Error("{}: a prop may have at most {} triangles, and it has more; decimate it", source, kMaxPropTriangles);
}

std::vector<PlacedPrimitive> placePrimitives(const GltfReader& reader, Warnings& warnings) {
  std::vector<std::pair<Json, dmat4>> queue;
  for (const Json& index : rootNodes(reader)) queue.emplace_back(index, dmat4(1));
  std::set<const Json*> visited;
  std::vector<PlacedPrimitive> placed;
  size_t triangles = 0;
  size_t skipped = 0;
  bool rigged = false;
  for (size_t next = 0; next < queue.size(); ++next) {
    const Json& node = reader.item("nodes", queue[next].first);
    if (!visited.insert(&node).second)
      reader.refuse(fmt::format("nodes.{} has two parents, or is its own ancestor", queue[next].first.dump()));
    const dmat4 transform = queue[next].second * transformOf(node);
    for (const Json& child : node.value("children", Json::array())) queue.emplace_back(child, transform);
    if (!node.contains("mesh")) continue;
    rigged |= node.contains("skin");
    for (const Json& primitive : reader.item("meshes", node.at("mesh")).at("primitives")) {
      const size_t count = statedTriangles(reader, primitive);
      triangles += count;
      skipped += count == 0 ? 1 : 0;
      checkTriangleCount(triangles + skipped, reader.source());
      if (count > 0) placed.push_back({&primitive, transform});
    }
  }
  if (skipped > 0) warnings.push_back(fmt::format("{}: its points and lines are left out", reader.source()));
  if (rigged)
    warnings.push_back(fmt::format("{}: its skeleton is ignored; apply the pose before exporting", reader.source()));
  return placed;
}

/// Adds the vertices that the primitive uses. With no normals it is flat shaded, as glTF asks, so none is shared.
void append(Mesh& mesh, const GltfPrimitive& primitive, const dmat4& transform, const UvMapping& mapping,
            const GltfReader& reader) {
  const auto stream = [&](const std::string& name) {
    const auto found = primitive.attributes.find(name);
    return found == primitive.attributes.end() ? std::span<const vec4>() : std::span(found->second);
  };
  const std::span positions = stream("POSITION");
  const std::span normals = stream("NORMAL");
  const std::span uvs = stream(fmt::format("TEXCOORD_{}", mapping.set));
  const std::span colours = stream("COLOR_0");

  const dmat3 axes(transform);
  const dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
  const bool mirrored = glm::dot(axes[0], cofactors[0]) < 0;
  const auto unit = [](const dvec3& direction) { return unitNormal(vec3(glm::normalize(direction))); };
  const auto place = [&](uint32_t vertex) { return dvec3(transform * dvec4(dvec3(positions[vertex]), 1)); };

  constexpr uint32_t kUnused = ~0U;
  std::vector<uint32_t> added(positions.size(), kUnused);
  for (size_t first = 0; first < primitive.corners.size(); first += 3) {
    std::array corners{primitive.corners[first], primitive.corners[first + 1], primitive.corners[first + 2]};
    if (mirrored) std::swap(corners[1], corners[2]);
    const dvec3 facing = glm::cross(place(corners[1]) - place(corners[0]), place(corners[2]) - place(corners[0]));
    if (facing == dvec3(0)) continue;
    for (const uint32_t vertex : corners) {
      if (added[vertex] == kUnused || normals.empty()) {
        added[vertex] = mesh.positions.size();
        if (!(glm::length(place(vertex)) <= kFurthestVertex)) {
          throw Error("{}: a vertex is not within {} m of the origin; move the model there, and export it in metres",
                      reader.source(), kFurthestVertex);
        }
        mesh.positions.emplace_back(place(vertex));
        mesh.normals.push_back(
            unit(normals.empty() ? facing : cofactors * dvec3(normals[vertex]) * (mirrored ? -1.0 : 1.0)));
        mesh.uvs.push_back(mapping.apply(uvs.empty() ? vec2(0) : vec2(uvs[vertex])));
        if (!std::isfinite(mesh.uvs.back().x + mesh.uvs.back().y)) reader.refuse("a texture's transform is infinite");
        if (!colours.empty()) {
          mesh.colours.resize(added[vertex], vec3(1));
          mesh.colours.push_back(glm::clamp(vec3(colours[vertex]), 0.0F, 1.0F));
        }
      }
      mesh.indices.push_back(added[vertex]);
    }
  }
  if (!mesh.colours.empty()) mesh.colours.resize(mesh.positions.size(), vec3(1));
}

void addBackFaces(Mesh& mesh) {
  const Mesh front = mesh;
  mesh.positions.insert(mesh.positions.end(), front.positions.begin(), front.positions.end());
  mesh.uvs.insert(mesh.uvs.end(), front.uvs.begin(), front.uvs.end());
  mesh.colours.insert(mesh.colours.end(), front.colours.begin(), front.colours.end());
  for (const vec3& normal : front.normals) mesh.normals.push_back(-normal);
  for (size_t i = front.indices.size(); i-- > 0;) mesh.indices.push_back(front.indices[i] + front.positions.size());
}

/// Whether they all lie in one repeat of a picture. If so, they are moved to the first.
bool fitInOnePicture(std::vector<vec2>& uvs) {
  constexpr float kLeeway = 0.02F;
  vec2 low(kFurthestVertex);
  for (const vec2& uv : uvs) low = glm::min(low, glm::floor(uv + kLeeway));
  if (std::ranges::any_of(uvs, [&](vec2 uv) { return std::max(uv.x - low.x, uv.y - low.y) > 1 + kLeeway; }))
    return false;
  for (vec2& uv : uvs) uv = glm::clamp(uv - low, 0.0F, 1.0F);
  return true;
}

PropModel readProp(const GltfReader& reader, int textureSize, Warnings& warnings) {
  checkVersionAndExtensions(reader);
  PropModel prop{.model = {.name = std::filesystem::path(reader.source()).stem(), .kind = ModelKind::Prop}};
  PropMaterials materials(reader, textureSize, prop);
  std::vector<ModelPart>& parts = prop.model.levels.emplace_back().parts;
  std::set<uint32_t> doubleSided;
  size_t triangles = 0;
  for (const auto& [json, transform] : placePrimitives(reader, warnings)) {
    const PropMaterial& material = materials.of(*json);
    if (material.index == parts.size()) parts.push_back({.material = material.index});
    if (material.doubleSided) doubleSided.insert(material.index);
    const GltfPrimitive primitive = readPrimitive(
        reader, *json,
        {{"POSITION", 3}, {"NORMAL", 3}, {fmt::format("TEXCOORD_{}", material.mapping.set), 2}, {"COLOR_0", 3}});
    // A compressed mesh may hold more than its accessors state.
    triangles += primitive.corners.size() / 3;
    checkTriangleCount(triangles, reader.source());
    append(parts[material.index].mesh, primitive, transform, material.mapping, reader);
  }
  for (ModelPart& part : parts) {
    Material& material = prop.materials[part.material];
    if (material.surface == Surface::Leaf && !fitInOnePicture(part.mesh.uvs)) {
      material.surface = Surface::Bark;
      warnings.push_back(fmt::format("{}: a cutout cannot repeat, so one is drawn opaque; keep its uvs within 0 to 1",
                                     reader.source()));
    }
    // A cutout is seen from both sides as it is.
    if (material.surface == Surface::Bark && doubleSided.contains(part.material)) addBackFaces(part.mesh);
  }
  std::erase_if(parts, [](const ModelPart& part) { return part.mesh.indices.empty(); });
  if (parts.empty()) throw Error("{}: its scene has no triangles; export it with its meshes selected", reader.source());
  materials.addWarnings(warnings);
  return prop;
}

}  // namespace

PropModel readPropGltf(std::string_view bytes, const std::string& source, int textureSize,
                       const std::function<std::string(const std::string& relativePath)>& readBeside,
                       Warnings& warnings) {
  const bool binary = bytes.starts_with("glTF");
  if (!binary && !lowerCase(source).ends_with(".gltf") && !bytes.starts_with('{')) {
    throw Error("{}: it is not a glTF 2 file; export it as a .glb or a .gltf", source);
  }
  const GltfContents contents = readGltf(bytes, binary ? GltfContainer::Binary : GltfContainer::Text, source);
  const GltfReader reader(contents, source, [&](const std::string& path) { return readBeside(path); });
  try {
    return readProp(reader, textureSize, warnings);
  } catch (const Json::exception& fault) {
    const std::string_view text = fault.what();
    reader.refuse(text.substr(text.find(' ') + 1));
  }
}

}  // namespace sylva
