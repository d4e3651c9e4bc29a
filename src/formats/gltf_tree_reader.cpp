#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "core/tangents.h"
#include "foliage/impostor_views.h"
#include "formats/card_sheets.h"
#include "formats/gltf_material.h"
#include "formats/gltf_tree.h"
#include "json/tree_json.h"
#include "tree/generator.h"

namespace sylva {
namespace {

/// Calls `read` with a reader and `asset.extras.sylva`.
auto readSaved(const GltfContents& file, std::string_view source, const auto& read, const ReadBeside& readBeside = {}) {
  const GltfReader reader(file, source, readBeside, Maker::Sylva);
  const auto has = [&](const char* key) {
    return file.root->contains(Json::json_pointer(std::string("/asset/extras/sylva/") + key));
  };
  try {
    const Json saved = has("version") ? file.root->at("asset").at("extras").at("sylva") : Json();
    if (has("version") && saved.at("version").get<double>() > kGltfFormatVersion) {
      throw Error("{}: asset.extras.sylva.version is {}, and this Sylva reads up to {}; use a newer Sylva", source,
                  saved.at("version").dump(), kGltfFormatVersion);
    }
    if (has("kind") && saved.at("kind") == "forest") {
      throw Error("{}: it is an exported forest; use the scene.json or one of the trees in the folder beside it",
                  source);
    }
    if (!has("version") || !has("options")) {
      throw Error(
          "{}: it has no tree options in asset.extras.sylva; use a file as `sylva tree` wrote it, or the tree's .json",
          source);
    }
    return read(reader, saved);
  } catch (const Json::exception& fault) {
    reader.refuse(fault);
  }
}

vec4 withStiffness(const vec4& pivot) {
  return {vec3(pivot), pivot.w > 1 / kRigid ? std::max(1 / pivot.w - 1, 0.0F) : kRigid};
}

std::vector<vec3> meanFaceNormals(const Mesh& mesh) {
  std::vector<vec3> normals(mesh.positions.size(), vec3(0));
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[i + k]]; };
    for (size_t k = 0; k < 3; ++k)
      normals[mesh.indices[i + k]] += glm::cross(corner(1) - corner(0), corner(2) - corner(0));
  }
  return normals;
}

/// Takes away the reversed faces that `TreeExport::doubledCards` added.
void undouble(std::vector<uint32_t>& indices) {
  const size_t half = indices.size() / 2;
  if (indices.size() % 6 == 0 && std::equal(indices.begin(), indices.begin() + half, indices.rbegin()))
    indices.resize(half);
}

class ModelReader {
 public:
  explicit ModelReader(const GltfReader& reader) : reader_(reader) {}

  TreeModel read(const Json& saved) {
    const std::string name = saved.at("name");
    tree_.model.name = name;
    tree_.trunk = {length(saved.at("trunk").at("radius")), length(saved.at("trunk").at("height"))};
    std::vector<ModelLevel>& levels = tree_.model.levels;
    for (size_t number = 0; number < kMaxLevels; ++number) {
      const Json* node = nodeNamed(fmt::format("{}_LOD{}", name, number));
      if (node == nullptr) continue;
      ModelLevel& level = levels.emplace_back();
      level.error = length(node->at("extras").at("geometric_error"));
      for (const Json* each : {node, nodeNamed(name + "_Bars")}) {
        if (each != nullptr && each->contains("mesh")) addParts(level, each->at("mesh"), false);
      }
    }
    if (levels.empty()) reader_.refuse(fmt::format("no node is named {:.60}_LOD0", name));
    if (saved.contains("impostor") && levels.size() < kMaxLevels) {
      ModelLevel& level = levels.emplace_back();
      level.error = length(saved.at("impostor").at("geometric_error"));
      addParts(level, saved.at("impostor").at("mesh"), true);
    }
    levels[0].error = 0;
    for (size_t i = 1; i < levels.size(); ++i) levels[i].error = std::max(levels[i].error, levels[i - 1].error);
    splitCards(tree_);
    return std::move(tree_);
  }

 private:
  static constexpr float kMaxMetres = 1e9;

  [[nodiscard]] float length(const Json& value) const {
    const auto metres = value.get<double>();
    if (metres < 0 || metres > kMaxMetres) reader_.refuse(fmt::format("a length is {} m", metres));
    return static_cast<float>(metres);
  }

  [[nodiscard]] const Json* nodeNamed(const std::string& name) const {
    for (const Json& node : reader_.root().at("nodes")) {
      if (node.value("name", "") != name) continue;
      for (const char* key : {"matrix", "translation", "rotation", "scale"}) {
        if (node.contains(key)) reader_.refuse(fmt::format("{:.60} has a {}", name, key));
      }
      return &node;
    }
    return nullptr;
  }

  /// The tree's index for one of the file's materials.
  uint32_t materialOf(const Json& index) {
    const auto [known, isNew] = materials_.try_emplace(index.dump(), tree_.materials.size());
    if (!isNew) return known->second;
    Material& material = tree_.materials.emplace_back(readMaterial(reader_, index));
    if (const Json images = imagesOfMaterial(reader_, index); !images.is_null()) {
      const auto [texture, isFirst] = textures_.try_emplace(images.dump(), tree_.textures.size());
      if (isFirst) tree_.textures.push_back(readImages(reader_, images, material.surface != Surface::Bark));
      material.texture = texture->second;
    }
    return known->second;
  }

  [[nodiscard]] Mesh meshOf(const Json& primitive) const {
    constexpr int kTriangles = 4;
    if (primitive.value("mode", Json(kTriangles)) != kTriangles) reader_.refuse("a primitive is not of triangles");
    const Json& attributes = primitive.at("attributes");
    Mesh mesh{.positions = reader_.attribute<3>(attributes.at("POSITION"))};
    for (const vec3& p : mesh.positions) {
      if (!(glm::length(p) <= kMaxMetres)) reader_.refuse("a vertex is too far away");
    }
    const size_t count = mesh.positions.size();
    mesh.indices = reader_.indices(primitive.at("indices"), count);
    const auto stream = [&]<int Length>(const std::string& name, glm::vec<Length, float> absent) {
      if (!attributes.contains(name)) return std::vector(count, absent);
      auto values = reader_.attribute<Length>(attributes.at(name));
      if (values.size() != count) reader_.refuse(fmt::format("a {} has not as many values as its POSITION", name));
      return values;
    };
    const auto twoSets = [&](int first, vec4 absent, const auto& decode) {
      const std::vector<vec2> xy = stream(fmt::format("TEXCOORD_{}", first), vec2(absent));
      const std::vector<vec2> zw = stream(fmt::format("TEXCOORD_{}", first + 1), vec2(absent.z, absent.w));
      std::vector<vec4> values(count);
      for (size_t i = 0; i < count; ++i) values[i] = decode(vec4(xy[i], zw[i]));
      return values;
    };
    mesh.normals = attributes.contains("NORMAL") ? stream("NORMAL", vec3()) : meanFaceNormals(mesh);
    std::ranges::transform(mesh.normals, mesh.normals.begin(), unitNormal);
    mesh.uvs = stream("TEXCOORD_0", vec2(0));
    if (attributes.contains("COLOR_0")) mesh.colours = stream("COLOR_0", vec3());
    if (!attributes.contains("TEXCOORD_2")) return mesh;
    mesh.sway = twoSets(2, {0, 0, 0, 1}, [](const vec4& sway) { return glm::clamp(sway, 0.0F, 1.0F); });
    mesh.branchPivots = twoSets(4, vec4(0), withStiffness);
    mesh.twigPivots = twoSets(6, vec4(0), withStiffness);
    return mesh;
  }

  void addParts(ModelLevel& level, const Json& meshIndex, bool impostor) {
    for (const Json& primitive : reader_.item("meshes", meshIndex).at("primitives")) {
      const uint32_t index = materialOf(primitive.at("material"));
      const float scaleV = scaleVOfMaterial(reader_, primitive.at("material"));
      const Material& material = tree_.materials[index];
      Mesh mesh = meshOf(primitive);
      for (vec2& uv : mesh.uvs) uv.y *= scaleV;
      if (material.surface == Surface::Leaf) undouble(mesh.indices);
      const bool whole = material.texture != kNoTexture && tree_.textures[material.texture].depth.width > 0 &&
                         mesh.positions.size() == size_t{4} * shading::kImpostorViews &&
                         mesh.triangleCount() == size_t{2} * shading::kImpostorViews;
      if (impostor != (material.surface == Surface::Impostor) || (impostor && !whole)) {
        reader_.refuse("its impostor is not as it was written");
      }
      level.parts.push_back({std::move(mesh), index});
    }
  }

  const GltfReader& reader_;
  TreeModel tree_;
  std::map<std::string, uint32_t> materials_;
  std::map<std::string, int> textures_;
};

}  // namespace

NamedTree readTreeGltf(const GltfContents& file, std::string_view source, Warnings& warnings) {
  return readSaved(file, source, [&](const GltfReader& /*reader*/, const Json& saved) {
    NamedTree tree{saved.at("name"), readTreeJson(formatJson(saved.at("options")), source, warnings)};
    const Json own = saved.value("own_images", Json::object());
    tree.options.textures.barkFolder = own.contains("bark") ? source : "";
    tree.options.textures.leafImage = own.contains("leaf") ? source : "";
    const double generator = saved.value("generator_version", 0.0);
    if (generator < kGeneratorVersion) {
      warnings.push_back(fmt::format(
          "{}: it is stale: generator {} grew it, and this is {}, whose tree may differ; `sylva tree` regrows it",
          source, generator, kGeneratorVersion));
    } else if (generator > kGeneratorVersion) {
      warnings.push_back(fmt::format("{}: a newer generator grew it, so a tree regrown here may differ", source));
    }
    return tree;
  });
}

OwnTextures readOwnTextures(const GltfContents& file, std::string_view source) {
  return readSaved(file, source, [](const GltfReader& reader, const Json& saved) {
    const Json images = saved.value("own_images", Json::object());
    OwnTextures own;
    if (images.contains("bark")) own.bark = readImages(reader, images.at("bark"), false);
    if (images.contains("leaf")) own.sprig = readImages(reader, images.at("leaf"), true);
    return own;
  });
}

TreeModel readTreeModel(const GltfContents& file, std::string_view source, const ReadBeside& readBeside) {
  return readSaved(
      file, source, [](const GltfReader& reader, const Json& saved) { return ModelReader(reader).read(saved); },
      readBeside);
}

}  // namespace sylva
