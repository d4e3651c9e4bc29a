#include "formats/gltf_tree.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/colour.h"
#include "core/parallel.h"
#include "core/tangents.h"
#include "core/version.h"
#include "formats/png.h"
#include "formats/tree_json.h"
#include "tree/generator.h"

namespace sylva {
namespace {

constexpr int kLinear = 9729;
constexpr int kLinearMipmapLinear = 9987;
constexpr int kClampToEdge = 33071;
constexpr int kRepeat = 10497;
constexpr double kUntexturedRoughness = 0.8;

/// How one material lays its textures on its mesh.
struct Mapping {
  bool cutOut = false;
  /// V turns back at every ring, so no one sign of the normal map's green would be right.
  bool mirroredV = false;
  bool normalMap = true;
  double scaleV = 1;
};

/// glTF has an image's first row at V = 0 and our meshes have it at V = 1. Turning the image keeps Ez Tree's UVs.
Image<Rgba8> upsideDown(const Image<Rgba8>& image) {
  Image<Rgba8> turned(image.width, image.height);
  for (int y = 0; y < image.height; ++y) std::copy_n(&image.at(0, y), image.width, &turned.at(0, image.height - 1 - y));
  return turned;
}

Image<Rgba8> upsideDownNormals(const Image<Rgba8>& normals, bool mirroredV) {
  Image<Rgba8> turned = upsideDown(normals);
  for (Rgba8& pixel : turned.pixels) {
    pixel.g = 255 - pixel.g;
    if (!mirroredV) continue;
    const float x = pixel.r / 127.5F - 1;
    pixel.g = 128;
    pixel.b = toByte(0.5F + 0.5F * std::sqrt(std::max(0.0F, 1 - x * x)));
  }
  return turned;
}

void addTextures(GltfDocument& document, Json& material, const TextureSet& textures, const Mapping& mapping) {
  enum Map : size_t { Colour, Orm, Normal };
  std::array<std::string, 3> pngs;
  parallelFor(mapping.normalMap ? 3 : 2, [&](size_t map) {
    const Image<Rgba8> image = map == Normal ? upsideDownNormals(textures.normal, mapping.mirroredV)
                                             : upsideDown(map == Colour ? textures.colour : textures.orm);
    pngs[map] = encodePng(image, map == Colour && mapping.cutOut ? PngChannels::Rgba : PngChannels::Rgb);
  });

  const int wrap = mapping.cutOut ? kClampToEdge : kRepeat;
  const size_t sampler = document.add(
      "samplers", {{"magFilter", kLinear}, {"minFilter", kLinearMipmapLinear}, {"wrapS", wrap}, {"wrapT", wrap}});
  const std::string name = material["name"];
  const auto addTexture = [&](Map map, std::string_view suffix) {
    const size_t image = document.addImage(fmt::format("{}_{}", name, suffix), pngs[map]);
    Json use{{"index", document.add("textures", {{"sampler", sampler}, {"source", image}})}};
    if (mapping.scaleV != 1) {
      use["extensions"]["KHR_texture_transform"]["scale"] = {1, mapping.scaleV};
      document.root()["extensionsUsed"] = Json::array({"KHR_texture_transform"});
    }
    return use;
  };
  material["pbrMetallicRoughness"]["baseColorTexture"] = addTexture(Colour, "colour");
  const Json orm = addTexture(Orm, "orm");
  material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = orm;
  material["pbrMetallicRoughness"]["roughnessFactor"] = 1;
  material["occlusionTexture"] = orm;
  if (mapping.normalMap) material["normalTexture"] = addTexture(Normal, "normal");
}

Json plainMaterial(const std::string& name, int tint) {
  const vec3 colour = glm::min(linearFromHex(tint), 1.0F);
  return {{"name", name},
          {"pbrMetallicRoughness",
           {{"baseColorFactor", {colour.r, colour.g, colour.b, 1}},
            {"metallicFactor", 0},
            {"roughnessFactor", kUntexturedRoughness}}}};
}

Json barkMaterial(GltfDocument& document, const TreeExport& tree) {
  const TreeOptions& options = tree.tree.options;
  Json material = plainMaterial(tree.tree.name + "_Bark", options.bark.tint);
  if (tree.bark) {
    const bool ezTreeV = options.barkUv == BarkUv::EzTree;
    const double scaleV = 1 / options.bark.textureScale.y;
    addTextures(document, material, *tree.bark,
                {.mirroredV = ezTreeV,
                 .normalMap = !options.bark.flatShading,
                 .scaleV = ezTreeV && std::abs(scaleV) < std::numeric_limits<float>::max() ? scaleV : 1});
  }
  return material;
}

Json leafMaterial(GltfDocument& document, const TreeExport& tree) {
  const LeafOptions& leaves = tree.tree.options.leaves;
  Json material = plainMaterial(tree.tree.name + "_Leaves", leaves.tint);
  material["alphaMode"] = "MASK";
  material["alphaCutoff"] = std::max(leaves.alphaTest, 0.0);
  material["doubleSided"] = !tree.doubledCards;
  if (tree.sprig) addTextures(document, material, *tree.sprig, {.cutOut = true});
  return material;
}

/// The UV sets are the only extra data that Godot, Unity, Blender and three.js all read, and vertex colours would tint
/// the tree. Set 1 is the engines' lightmap, but a gap would hide the later sets, so it repeats set 0.
void addWind(GltfDocument& document, Json& attributes, const Mesh& mesh) {
  attributes["TEXCOORD_1"] = attributes["TEXCOORD_0"].get<size_t>();
  std::vector<vec2> pairs(mesh.sway.size());
  std::ranges::transform(mesh.sway, pairs.begin(), [](const vec4& sway) { return vec2(sway.x, sway.y); });
  attributes["TEXCOORD_2"] = document.addAttribute<2>(pairs);
  std::ranges::transform(mesh.sway, pairs.begin(), [](const vec4& sway) { return vec2(sway.z, sway.w); });
  attributes["TEXCOORD_3"] = document.addAttribute<2>(pairs);
}

/// One material and the way that its meshes are written.
struct Surface {
  /// None until a mesh needs it.
  std::optional<size_t> material;
  /// glTF shades a mesh flat when it has no normals.
  bool flat = false;
  bool doubled = false;
};

Json primitiveOf(GltfDocument& document, const Mesh& mesh, const Surface& surface, size_t material) {
  Json attributes{{"POSITION", document.addPositions(mesh.positions)}};
  if (!surface.flat) {
    std::vector<vec3> normals(mesh.normals.size());
    std::ranges::transform(mesh.normals, normals.begin(), unitNormal);
    attributes["NORMAL"] = document.addAttribute<3>(normals);
  }
  if (document.root()["materials"][material].contains("normalTexture")) {
    // glTF's bitangent points up the stored image, which is towards -V.
    std::vector<vec4> tangents = tangentsOf(mesh);
    for (vec4& tangent : tangents) tangent.w = -tangent.w;
    attributes["TANGENT"] = document.addAttribute<4>(tangents);
  }
  if (!mesh.uvs.empty()) attributes["TEXCOORD_0"] = document.addAttribute<2>(mesh.uvs);
  if (!mesh.sway.empty()) addWind(document, attributes, mesh);

  std::vector<uint32_t> indices = mesh.indices;
  if (surface.doubled) indices.insert(indices.end(), mesh.indices.rbegin(), mesh.indices.rend());
  return {{"attributes", attributes}, {"indices", document.addIndices(indices)}, {"material", material}};
}

/// Adds a node with a mesh of the same name, or with none if there are no primitives.
size_t addNode(GltfDocument& document, const std::string& name, const Json& primitives) {
  Json node{{"name", name}};
  if (!primitives.empty()) node["mesh"] = document.add("meshes", {{"name", name}, {"primitives", primitives}});
  const size_t index = document.add("nodes", node);
  document.root()["scenes"][0]["nodes"].push_back(index);
  return index;
}

const Json* memberOf(const Json* object, const char* key) {
  return object != nullptr && object->contains(key) ? &object->at(key) : nullptr;
}

}  // namespace

std::string writeTreeGltf(const TreeExport& tree, GltfContainer container, std::string_view destination) {
  const auto& [name, options] = tree.tree;
  GltfDocument document;
  document.root()["asset"]["generator"] = fmt::format("Sylva {}", kVersion);
  document.root()["asset"]["extras"]["sylva"] = {{"version", kGltfFormatVersion},
                                                 {"generator_version", kGeneratorVersion},
                                                 {"name", name},
                                                 {"options", parseJson(writeTreeJson(options), destination)}};
  document.root()["scene"] = 0;
  document.add("scenes", {{"name", name}});

  Surface bark{.flat = options.bark.flatShading};
  Surface leaves{.doubled = tree.doubledCards};
  int number = tree.firstLevel;
  for (const TreeLevel& level : tree.levels) {
    Json primitives = Json::array();
    const auto addPrimitive = [&](const Mesh& mesh, Surface& surface, auto makeMaterial) {
      if (mesh.indices.empty()) return;
      if (!surface.material) surface.material = document.add("materials", makeMaterial(document, tree));
      primitives.push_back(primitiveOf(document, mesh, surface, *surface.material));
    };
    addPrimitive(level.bark, bark, barkMaterial);
    addPrimitive(level.leaves, leaves, leafMaterial);
    const size_t node = addNode(document, fmt::format("{}_LOD{}", name, number++), primitives);
    document.root()["nodes"][node]["extras"]["geometric_error"] = level.error;
  }

  if (const Mesh& bars = tree.levels.front().trellis; !bars.indices.empty()) {
    const size_t material = document.add("materials", plainMaterial(name + "_Bars", options.trellis.color));
    addNode(document, name + "_Bars", Json::array({primitiveOf(document, bars, {}, material)}));
  }
  return document.finish(container, destination);
}

NamedTree readTreeGltf(std::string_view bytes, GltfContainer container, std::string_view source, Warnings& warnings) {
  const Json root = readGltfJson(bytes, container, source);
  const Json* saved = memberOf(memberOf(memberOf(&root, "asset"), "extras"), "sylva");
  const Json* version = memberOf(saved, "version");
  if (version != nullptr && version->is_number() && *version > kGltfFormatVersion) {
    throw Error("{}: asset.extras.sylva.version is {}, and this Sylva reads up to {}; use a newer Sylva", source,
                version->dump(), kGltfFormatVersion);
  }
  const Json* name = memberOf(saved, "name");
  const Json* options = memberOf(saved, "options");
  if (name == nullptr || !name->is_string() || options == nullptr) {
    throw Error(
        "{}: it has no tree options in asset.extras.sylva; use a file as `sylva tree` wrote it, or the tree's .json",
        source);
  }
  if (const Json* generator = memberOf(saved, "generator_version");
      generator == nullptr || *generator != kGeneratorVersion) {
    warnings.push_back(fmt::format("{}: another version of the generator grew it, so the new tree may differ", source));
  }
  return {name->get<std::string>(), readTreeJson(formatJson(*options), source, warnings)};
}

}  // namespace sylva
