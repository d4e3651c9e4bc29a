#include "formats/gltf_mesh.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/tangents.h"

namespace sylva {
namespace {

/// Engines that turn V over would make nonsense of a large stiffness, so the file holds this, from 0 (rigid) to 1.
vec4 withFlexibility(const vec4& pivot) { return {vec3(pivot), pivot.w >= kRigid ? 0 : 1 / (1 + pivot.w)}; }

/// The UV sets are the only extra data that Godot, Unity, Blender and three.js all read, and vertex colours would
/// tint the tree. Set 1 is the engines' lightmap, but a gap would hide the later sets, so it repeats set 0.
void addWind(GltfDocument& document, Json& attributes, const Mesh& mesh) {
  attributes["TEXCOORD_1"] = attributes["TEXCOORD_0"].get<size_t>();
  int set = 2;
  const auto addStream = [&](const std::vector<vec4>& stream, const auto& stored) {
    std::vector<vec2> pairs(stream.size());
    for (const int first : {0, 2}) {
      std::ranges::transform(stream, pairs.begin(),
                             [&](const vec4& value) { return vec2(stored(value)[first], stored(value)[first + 1]); });
      attributes[fmt::format("TEXCOORD_{}", set++)] = document.addAttribute<2>(pairs);
    }
  };
  addStream(mesh.sway, std::identity());
  if (mesh.branchPivots.empty()) return;
  addStream(mesh.branchPivots, withFlexibility);
  addStream(mesh.twigPivots, withFlexibility);
}

}  // namespace

Json primitiveOf(GltfDocument& document, const Mesh& mesh, const PrimitiveExport& how) {
  Json attributes{{"POSITION", document.addPositions(mesh.positions)}};
  if (how.normals) {
    std::vector<vec3> normals(mesh.normals.size());
    std::ranges::transform(mesh.normals, normals.begin(), unitNormal);
    attributes["NORMAL"] = document.addAttribute<3>(normals);
  }
  if (document.root()["materials"][how.material].contains("normalTexture")) {
    // glTF's bitangent points up the stored image, which is towards -V.
    std::vector<vec4> tangents = tangentsOf(mesh);
    for (vec4& tangent : tangents) tangent.w = -tangent.w;
    attributes["TANGENT"] = document.addAttribute<4>(tangents);
  }
  if (!mesh.uvs.empty()) attributes["TEXCOORD_0"] = document.addAttribute<2>(mesh.uvs);
  if (!mesh.sway.empty()) addWind(document, attributes, mesh);
  if (!mesh.colours.empty()) {
    std::vector<vec3> colours = mesh.colours;
    for (vec3& colour : colours) colour = glm::clamp(colour, 0.0F, 1.0F);
    attributes["COLOR_0"] = document.addAttribute<3>(colours);
  }

  std::vector<uint32_t> indices = mesh.indices;
  if (how.doubled) {
    indices.insert(indices.end(), mesh.indices.rbegin(), mesh.indices.rend());
  }
  return {{"attributes", attributes}, {"indices", document.addIndices(indices)}, {"material", how.material}};
}

}  // namespace sylva
