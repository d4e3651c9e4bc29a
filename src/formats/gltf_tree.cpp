#include "formats/gltf_tree.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

#include "core/colour.h"
#include "core/version.h"
#include "foliage/impostor_views.h"
#include "formats/card_sheets.h"
#include "formats/gltf_material.h"
#include "formats/gltf_mesh.h"
#include "json/tree_json.h"
#include "tree/generator.h"

namespace sylva {
namespace {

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
  TreeWriter(GltfDocument& document, const TreeExport& tree)
      : tree_(tree), finished_(tree.finished), document_(document) {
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

  /// Its first level, bars and all.
  Json primitivesOfWholeTree() {
    const ModelLevel& level = finished_.model.levels[0];
    Json primitives = primitivesOf(level);
    for (const ModelPart& part : level.parts) {
      if (isBars(part)) primitives.push_back(primitiveOf(part, "Bars"));
    }
    return primitives;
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

  Json primitivesOf(const ModelLevel& level) {
    Json primitives = Json::array();
    for (const ModelPart& part : level.parts) {
      if (isBars(part)) continue;
      const Material& material = materialOf(part);
      const bool bark = primitives.empty() && material.surface == Surface::Bark;
      primitives.push_back(primitiveOf(part, bark ? "Bark" : material.atlasCells > 1 ? "Clusters" : "Leaves"));
    }
    return primitives;
  }

  void addLevel(const std::string& name, const ModelLevel& level) {
    const size_t node = addNode(name, primitivesOf(level));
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
        .scaleV =
            ezTreeV && !tree_.barkIsStretched && std::abs(scaleV) < std::numeric_limits<float>::max() ? scaleV : 1,
        .oneSided = !leaf || tree_.doubledCards,
        .transmits = leaf && options.production};
    Json& images = images_[material.texture];
    if (material.texture != kNoTexture && images.is_null()) {
      images = addMaterialImages(document_, material, finished_.textures[material.texture], how);
    }
    return materials_[part.material] = addMaterial(document_, material, images, how);
  }

  Json primitiveOf(const ModelPart& part, const char* role) {
    const Material& material = materialOf(part);
    // LowPoly's normals are its faces' already.
    const bool normals = !material.flatShading || tree_.tree.options.style == TreeStyle::LowPoly;
    return sylva::primitiveOf(
        document_, part.mesh,
        {materialIndex(part, role), normals, tree_.doubledCards && material.surface == Surface::Leaf});
  }

  const TreeExport& tree_;
  TreeModel finished_;
  GltfDocument& document_;
  /// The file's index for each of the tree's materials that has been needed.
  std::map<uint32_t, size_t> materials_;
  std::map<int, Json> images_;
  std::map<std::string, int> roleCounts_;
};

}  // namespace

std::string writeTreeGltf(const TreeExport& tree, GltfContainer container, std::string_view destination,
                          const ImageStore& images) {
  GltfDocument document(images);
  return TreeWriter(document, tree).write(container, destination);
}

Json addTreePrimitives(GltfDocument& document, const TreeExport& tree) {
  return TreeWriter(document, tree).primitivesOfWholeTree();
}

}  // namespace sylva
