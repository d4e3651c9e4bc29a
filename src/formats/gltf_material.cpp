#include "formats/gltf_material.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/colour.h"
#include "core/parallel.h"
#include "foliage/bake/cluster_atlas.h"
#include "formats/picture.h"
#include "formats/png.h"

namespace sylva {
namespace {

constexpr int kLinear = 9729;
constexpr int kLinearMipmapLinear = 9987;
constexpr int kClampToEdge = 33071;
constexpr int kRepeat = 10497;
constexpr double kUntexturedRoughness = 0.8;
/// glTF takes what a leaf lets through from what it reflects, so a larger share would darken the crown.
constexpr double kTransmittedShare = 0.3;

constexpr const char* kTransform = "KHR_texture_transform";
constexpr const char* kTransmission = "KHR_materials_diffuse_transmission";
constexpr std::array<std::string_view, 5> kSurfaceNames{"bark", "leaf", "blade", "ground", "impostor"};

/// What glTF has no word for, kept in a material's `extras.sylva`.
FieldTable extrasOf(Material& m) {
  return {
      {"surface", choiceOf(m.surface, kSurfaceNames)}, {"flat_shading", &m.flatShading},
      {"translucency", &m.translucency, "", {0, 100}}, {"atlas_cells", &m.atlasCells, "", {1, kClusterCells}},
      {"depth_range", &m.depthRange, "", {0, 1e12}},   {"moss", &m.moss, "", {0, 1}},
      {"detail_scale", &m.detailScale, "", {0, 1e6}},  {"sun_shares", &m.sunShares, "", {0.01, 100}},
  };
}

/// glTF has an image's first row at V = 0 and our meshes have it at V = 1. Turning the image keeps Ez Tree's UVs.
Image<Rgba8> upsideDown(Image<Rgba8> image, bool normals = false) {
  flipRows(image);
  if (!normals) return image;
  for (Rgba8& pixel : image.pixels) pixel.g = 255 - pixel.g;
  return image;
}

void keepOnlySlopesAlongU(Image<Rgba8>& normals) {
  for (Rgba8& pixel : normals.pixels) {
    const float x = pixel.r / 127.5F - 1;
    pixel.g = 127;
    pixel.b = toByte(0.5F + 0.5F * std::sqrt(std::max(0.0F, 1 - x * x)));
  }
}

/// An impostor's depths, or a bark's heights. In the colour's alpha, some importers would take them for opacity.
Image<Rgba8> reliefOf(const TextureSet& textures) {
  const bool depths = !textures.depth.pixels.empty();
  Image<Rgba8> relief(depths ? textures.depth.width : textures.colour.width,
                      depths ? textures.depth.height : textures.colour.height);
  for (size_t i = 0; i < relief.pixels.size(); ++i) {
    relief.pixels[i].r = depths ? textures.depth.pixels[i] : textures.colour.pixels[i].a;
  }
  return relief;
}

Json addMaps(GltfDocument& document, const std::string& name, const TextureSet& textures, bool cutOut, bool normals,
             bool relief, bool mayShare) {
  struct Map {
    const char* name;
    Image<Rgba8> image;
    PngChannels channels;
    std::string png;
  };
  const PngChannels channels = cutOut ? PngChannels::Rgba : PngChannels::Rgb;
  std::vector<Map> maps;
  maps.push_back({"colour", upsideDown(textures.colour), channels});
  maps.push_back({"orm", upsideDown(textures.orm), channels});
  if (normals) maps.push_back({"normal", upsideDown(textures.normal, true), PngChannels::Rgb});
  if (relief) maps.push_back({"relief", upsideDown(reliefOf(textures)), PngChannels::Grey});
  parallelFor(maps.size(), [&](size_t i) { maps[i].png = document.images().encode(maps[i].image, maps[i].channels); });
  Json images;
  for (const Map& map : maps)
    images[map.name] = document.addImage(fmt::format("{}_{}", name, map.name), map.png, mayShare ? map.name : "");
  return images;
}

void addTextures(GltfDocument& document, Json& json, const Material& material, const Json& images,
                 const MaterialExport& how) {
  const int wrap = material.surface == Surface::Bark ? kRepeat : kClampToEdge;
  const size_t sampler = document.add(
      "samplers", {{"magFilter", kLinear}, {"minFilter", kLinearMipmapLinear}, {"wrapS", wrap}, {"wrapT", wrap}});
  const auto addTexture = [&](const char* map) {
    Json use{{"index", document.add("textures", {{"sampler", sampler}, {"source", images[map]}})}};
    if (how.scaleV != 1) {
      use["extensions"][kTransform]["scale"] = {1, how.scaleV};
      document.useExtension(kTransform);
    }
    return use;
  };
  const Json colour = addTexture("colour");
  const Json orm = addTexture("orm");
  json["pbrMetallicRoughness"].update(
      {{"baseColorTexture", colour}, {"metallicRoughnessTexture", orm}, {"roughnessFactor", 1}});
  json["occlusionTexture"] = orm;
  if (images.contains("normal")) json["normalTexture"] = addTexture("normal");
  if (images.contains("relief")) json["extras"]["sylva"]["relief_image"] = images["relief"];
  if (!how.transmits) return;
  const vec3 tint = glm::min(material.tint, 1.0F);
  json["extensions"][kTransmission] = {
      {"diffuseTransmissionFactor", std::min(kTransmittedShare * material.translucency, 1.0)},
      {"diffuseTransmissionTexture", orm},
      {"diffuseTransmissionColorFactor", {tint.r, tint.g, tint.b}},
      {"diffuseTransmissionColorTexture", colour}};
  document.useExtension(kTransmission);
}

}  // namespace

Json addMaterialImages(GltfDocument& document, const Material& material, TextureSet textures,
                       const MaterialExport& how) {
  if (how.mirroredV) keepOnlySlopesAlongU(textures.normal);
  return addMaps(document, how.name, textures, material.surface != Surface::Bark, !material.flatShading,
                 material.moss > 0 || !textures.depth.pixels.empty(), true);
}

size_t addMaterial(GltfDocument& document, const Material& material, const Json& images, const MaterialExport& how) {
  const vec3 tint = glm::min(material.tint, 1.0F);
  Json json{{"name", how.name},
            {"pbrMetallicRoughness",
             {{"baseColorFactor", {tint.r, tint.g, tint.b, 1}},
              {"metallicFactor", 0},
              {"roughnessFactor", kUntexturedRoughness}}}};
  if (material.surface != Surface::Bark) {
    json.update({{"alphaMode", "MASK"}, {"alphaCutoff", material.alphaCutoff}, {"doubleSided", !how.oneSided}});
  }
  Material extras = material;
  json["extras"]["sylva"] = writeFields(extrasOf(extras));
  if (!images.is_null()) addTextures(document, json, material, images, how);
  return document.add("materials", std::move(json));
}

Material readMaterial(const GltfReader& reader, const Json& index) {
  const Json& json = reader.item("materials", index);
  Material material;
  Warnings unknownKeys;
  readFields(json.at("extras").at("sylva"), extrasOf(material),
             fmt::format("{}: materials.{}", reader.source(), index.dump()), unknownKeys);
  if (material.surface == Surface::Ground) reader.refuse("a material is for the ground");
  const auto factor = json.at("pbrMetallicRoughness").value("baseColorFactor", std::array<float, 3>{1, 1, 1});
  material.tint = glm::clamp(vec3(factor[0], factor[1], factor[2]), 0.0F, 1.0F);
  material.alphaCutoff = std::clamp(json.value("alphaCutoff", 0.5F), 0.0F, 1.0F);
  return material;
}

Json imagesOfMaterial(const GltfReader& reader, const Json& index) {
  const Json& json = reader.item("materials", index);
  const Json& extras = json.at("extras").at("sylva");
  const Json& pbr = json.at("pbrMetallicRoughness");
  if (!pbr.contains("baseColorTexture")) return nullptr;
  const auto imageOf = [&](const Json& use) { return reader.item("textures", use.at("index")).at("source"); };
  Json images{{"colour", imageOf(pbr.at("baseColorTexture"))}, {"orm", imageOf(pbr.at("metallicRoughnessTexture"))}};
  if (json.contains("normalTexture")) images["normal"] = imageOf(json.at("normalTexture"));
  if (extras.contains("relief_image")) images["relief"] = extras.at("relief_image");
  return images;
}

float scaleVOfMaterial(const GltfReader& reader, const Json& index) {
  const Json::json_pointer key(fmt::format("/pbrMetallicRoughness/baseColorTexture/extensions/{}/scale/1", kTransform));
  const float scale = reader.item("materials", index).value(key, 1.0F);
  if (!std::isfinite(scale)) reader.refuse("a texture's scale is infinite");
  return scale;
}

Json addImages(GltfDocument& document, const std::string& name, const TextureSet& textures, bool cutOut) {
  return addMaps(document, name, textures, cutOut, true, !cutOut, false);
}

TextureSet readImages(const GltfReader& reader, const Json& images, bool cutOut) {
  TextureSet set{.colour = upsideDown(reader.image(images.at("colour")))};
  const auto read = [&](const char* map, bool normals = false) {
    Image<Rgba8> image = upsideDown(reader.image(images.at(map)), normals);
    if (image.width != set.colour.width || image.height != set.colour.height) {
      reader.refuse("the images of one material differ in size");
    }
    return image;
  };
  set.orm = read("orm");
  set.normal = images.contains("normal") ? read("normal", true)
                                         : Image<Rgba8>(set.colour.width, set.colour.height, {128, 128, 255, 255});
  if (!cutOut) {
    for (Rgba8& pixel : set.orm.pixels) pixel.a = 0;
  }
  if (!images.contains("relief")) return set;
  const Image<Rgba8> relief = read("relief");
  if (cutOut) set.depth = {relief.width, relief.height};
  for (size_t i = 0; i < relief.pixels.size(); ++i) {
    (cutOut ? set.depth.pixels[i] : set.colour.pixels[i].a) = relief.pixels[i].r;
  }
  return set;
}

}  // namespace sylva
