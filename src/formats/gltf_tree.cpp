#include "formats/gltf_tree.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/colour.h"
#include "core/tangents.h"
#include "core/version.h"
#include "foliage/impostor_views.h"
#include "formats/card_sheets.h"
#include "formats/gltf_material.h"
#include "formats/tree_json.h"
#include "tree/generator.h"

namespace sylva {
namespace {

/// Engines that turn V over would make nonsense of a large stiffness, so the file holds this, from 0 (rigid) to 1.
vec4 withFlexibility(const vec4& pivot) { return {vec3(pivot), pivot.w >= kRigid ? 0 : 1 / (1 + pivot.w)}; }

/// A coarse level may be matched to full detail by a tint above 1, which glTF has no room for. Its texture takes it.
void moveGainsToTextures(TreeModel& tree) {
  std::vector gains(tree.textures.size(), vec3(1));
  for (const Material& material : tree.materials) {
    if (material.texture != kNoTexture) gains[material.texture] = glm::max(gains[material.texture], material.tint);
  }
  for (Material& material : tree.materials) {
    if (material.texture != kNoTexture) material.tint /= gains[material.texture];
  }
  for (size_t i = 0; i < gains.size(); ++i) {
    for (int channel = 0; channel < 3; ++channel) {
      std::array<uint8_t, 256> brighter{};
      for (int byte = 0; byte < 256; ++byte) {
        brighter[byte] = toByte(linearToSrgb(srgbToLinear(byte / 255.0F) * gains[i][channel]));
      }
      for (Rgba8& pixel : tree.textures[i].colour.pixels) pixel[channel] = brighter[pixel[channel]];
    }
  }
}

class TreeWriter {
 public:
  explicit TreeWriter(const TreeExport& tree) : tree_(tree), finished_(tree.finished) {
    moveGainsToTextures(finished_);
    joinCards(finished_);
  }

  std::string write(GltfContainer container, std::string_view destination) {
    const std::string& name = tree_.tree.name;
    TreeOptions options = tree_.tree.options;
    options.textures.barkFolder = options.textures.leafImage = "";
    document_.root()["asset"]["generator"] = fmt::format("Sylva {}", kVersion);
    document_.root()["scene"] = 0;
    document_.add("scenes", {{"name", name}});
    Json saved{{"version", kGltfFormatVersion},
               {"generator_version", kGeneratorVersion},
               {"name", name},
               {"options", parseJson(writeTreeJson(options), destination)},
               {"trunk", {{"radius", finished_.trunk.radius}, {"height", finished_.trunk.height}}}};

    int number = tree_.firstLevel;
    for (const ModelLevel& level : finished_.model.levels) {
      if (!level.parts.empty() && materialOf(level.parts[0]).surface == Surface::Impostor) {
        saved["impostor"] = addImpostor(level);
      } else {
        addLevel(fmt::format("{}_LOD{}", name, number++), level);
      }
    }
    for (const ModelPart& part : finished_.model.levels.front().parts) {
      if (isBars(part)) addNode(name + "_Bars", Json::array({primitiveOf(part, "Bars")}));
    }
    if (tree_.own.bark) saved["own_images"]["bark"] = addImages(document_, name + "_OwnBark", *tree_.own.bark, false);
    if (tree_.own.sprig) saved["own_images"]["leaf"] = addImages(document_, name + "_OwnLeaf", *tree_.own.sprig, true);
    document_.root()["asset"]["extras"]["sylva"] = std::move(saved);
    return document_.finish(container, destination);
  }

 private:
  [[nodiscard]] const Material& materialOf(const ModelPart& part) const { return finished_.materials[part.material]; }

  [[nodiscard]] bool isBars(const ModelPart& part) const {
    return part.mesh.sway.empty() && materialOf(part).surface == Surface::Bark &&
           materialOf(part).texture == kNoTexture;
  }

  /// Adds a node with a mesh of the same name, or with none if there are no primitives.
  size_t addNode(const std::string& name, const Json& primitives) {
    Json node{{"name", name}};
    if (!primitives.empty()) node["mesh"] = document_.add("meshes", {{"name", name}, {"primitives", primitives}});
    const size_t index = document_.add("nodes", node);
    document_.root()["scenes"][0]["nodes"].push_back(index);
    return index;
  }

  void addLevel(const std::string& name, const ModelLevel& level) {
    Json primitives = Json::array();
    for (const ModelPart& part : level.parts) {
      if (isBars(part)) continue;
      const Material& material = materialOf(part);
      const bool bark = primitives.empty() && material.surface == Surface::Bark;
      primitives.push_back(primitiveOf(part, bark ? "Bark" : material.atlasCells > 1 ? "Clusters" : "Leaves"));
    }
    const size_t node = addNode(name, primitives);
    document_.root()["nodes"][node]["extras"]["geometric_error"] = level.error;
  }

  /// No node uses its mesh, so only a program that looks for it draws it.
  Json addImpostor(const ModelLevel& level) {
    const Json primitives = Json::array({primitiveOf(level.parts[0], "Impostor")});
    return {{"mesh", document_.add("meshes", {{"name", tree_.tree.name + "_Impostor"}, {"primitives", primitives}})},
            {"layout", "hemi-octahedral"},
            {"views_per_side", shading::kImpostorSide},
            {"geometric_error", level.error}};
  }

  size_t materialIndex(const ModelPart& part, const char* role) {
    if (const auto known = materials_.find(part.material); known != materials_.end()) return known->second;
    const TreeOptions& options = tree_.tree.options;
    const Material& material = materialOf(part);
    const bool leaf = material.surface == Surface::Leaf;
    const bool ezTreeV = material.surface == Surface::Bark && !options.continuousBark();
    const double scaleV = 1 / options.bark.textureScale.y;
    const int count = ++roleCounts_[role];
    const MaterialExport how{
        .name = fmt::format("{}_{}{}", tree_.tree.name, role, count > 1 ? std::to_string(count) : ""),
        .mirroredV = ezTreeV,
        .scaleV = ezTreeV && std::abs(scaleV) < std::numeric_limits<float>::max() ? scaleV : 1,
        .oneSided = !leaf || tree_.doubledCards,
        .transmits = leaf && options.production};
    Json& images = images_[material.texture];
    if (material.texture != kNoTexture && images.is_null()) {
      images = addMaterialImages(document_, material, finished_.textures[material.texture], how);
    }
    return materials_[part.material] = addMaterial(document_, material, images, how);
  }

  /// The UV sets are the only extra data that Godot, Unity, Blender and three.js all read, and vertex colours would
  /// tint the tree. Set 1 is the engines' lightmap, but a gap would hide the later sets, so it repeats set 0.
  void addWind(Json& attributes, const Mesh& mesh) {
    attributes["TEXCOORD_1"] = attributes["TEXCOORD_0"].get<size_t>();
    int set = 2;
    const auto addStream = [&](const std::vector<vec4>& stream, const auto& stored) {
      std::vector<vec2> pairs(stream.size());
      for (const int first : {0, 2}) {
        std::ranges::transform(stream, pairs.begin(),
                               [&](const vec4& value) { return vec2(stored(value)[first], stored(value)[first + 1]); });
        attributes[fmt::format("TEXCOORD_{}", set++)] = document_.addAttribute<2>(pairs);
      }
    };
    addStream(mesh.sway, std::identity());
    if (mesh.branchPivots.empty()) return;
    addStream(mesh.branchPivots, withFlexibility);
    addStream(mesh.twigPivots, withFlexibility);
  }

  Json primitiveOf(const ModelPart& part, const char* role) {
    const Mesh& mesh = part.mesh;
    const size_t material = materialIndex(part, role);
    Json attributes{{"POSITION", document_.addPositions(mesh.positions)}};
    // glTF shades a mesh flat when it has no normals. LowPoly's are its faces' already.
    if (!materialOf(part).flatShading || tree_.tree.options.style == TreeStyle::LowPoly) {
      std::vector<vec3> normals(mesh.normals.size());
      std::ranges::transform(mesh.normals, normals.begin(), unitNormal);
      attributes["NORMAL"] = document_.addAttribute<3>(normals);
    }
    if (document_.root()["materials"][material].contains("normalTexture")) {
      // glTF's bitangent points up the stored image, which is towards -V.
      std::vector<vec4> tangents = tangentsOf(mesh);
      for (vec4& tangent : tangents) tangent.w = -tangent.w;
      attributes["TANGENT"] = document_.addAttribute<4>(tangents);
    }
    if (!mesh.uvs.empty()) attributes["TEXCOORD_0"] = document_.addAttribute<2>(mesh.uvs);
    if (!mesh.sway.empty()) addWind(attributes, mesh);
    if (!mesh.colours.empty()) {
      std::vector<vec3> colours = mesh.colours;
      for (vec3& colour : colours) colour = glm::clamp(colour, 0.0F, 1.0F);
      attributes["COLOR_0"] = document_.addAttribute<3>(colours);
    }

    std::vector<uint32_t> indices = mesh.indices;
    if (tree_.doubledCards && materialOf(part).surface == Surface::Leaf) {
      indices.insert(indices.end(), mesh.indices.rbegin(), mesh.indices.rend());
    }
    return {{"attributes", attributes}, {"indices", document_.addIndices(indices)}, {"material", material}};
  }

  const TreeExport& tree_;
  TreeModel finished_;
  GltfDocument document_;
  /// The file's index for each of the tree's materials that has been needed.
  std::map<uint32_t, size_t> materials_;
  std::map<int, Json> images_;
  std::map<std::string, int> roleCounts_;
};

}  // namespace

std::string writeTreeGltf(const TreeExport& tree, GltfContainer container, std::string_view destination) {
  return TreeWriter(tree).write(container, destination);
}

}  // namespace sylva
