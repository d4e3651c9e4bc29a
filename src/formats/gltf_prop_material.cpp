#include "formats/gltf_prop_material.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace sylva {
namespace {

/// Empty if it is absent.
const Json& member(const Json& object, const char* key) {
  static const Json kNothing = Json::object();
  return object.contains(key) ? object.at(key) : kNothing;
}

Wrap wrapOf(const Json& code) {
  constexpr int kMirroredRepeat = 33648;
  constexpr int kClampToEdge = 33071;
  return code == kMirroredRepeat ? Wrap::Mirror : code == kClampToEdge ? Wrap::Clamp : Wrap::Repeat;
}

UvMapping mappingOf(const GltfReader& reader, const Json& use, const Json& texture) {
  const Json sampler = texture.contains("sampler") ? reader.item("samplers", texture.at("sampler")) : Json::object();
  const Json& transform = member(member(use, "extensions"), "KHR_texture_transform");
  const auto pair = [&](const char* key, float absent) {
    const auto values = transform.value(key, std::array{absent, absent});
    return vec2(values[0], values[1]);
  };
  return {reader.count(transform.contains("texCoord") ? transform : use, "texCoord"),
          pair("offset", 0),
          transform.value("rotation", 0.0F),
          pair("scale", 1),
          {wrapOf(member(sampler, "wrapS")), wrapOf(member(sampler, "wrapT"))}};
}

}  // namespace

vec2 UvMapping::apply(vec2 uv) const {
  uv *= scale;
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  return {offset.x + cosine * uv.x + sine * uv.y, 1 - (offset.y - sine * uv.x + cosine * uv.y)};
}

PropMaterial readPropMaterial(const GltfReader& reader, const Json& primitive) {
  const Json json =
      primitive.contains("material") ? reader.item("materials", primitive.at("material")) : Json::object();
  const std::string alphaMode = json.value("alphaMode", "OPAQUE");
  const Json& pbr = member(json, "pbrMetallicRoughness");
  // Older scans have their colour only here.
  const Json& glossy = member(member(json, "extensions"), "KHR_materials_pbrSpecularGlossiness");
  const auto factor = pbr.value("baseColorFactor", glossy.value("diffuseFactor", std::array<float, 3>{1, 1, 1}));
  PropMaterial material{
      .tint = glm::clamp(vec3(factor[0], factor[1], factor[2]), 0.0F, 1.0F),
      .alphaCutoff = std::clamp(alphaMode == "MASK" ? json.value("alphaCutoff", 0.5F) : 0.5F, 0.02F, 0.98F),
      .doubleSided = json.value("doubleSided", false),
      .recipe = {.roughness = std::clamp(pbr.value("roughnessFactor", 1.0F), 0.0F, 1.0F),
                 .occlusionStrength = std::clamp(member(json, "occlusionTexture").value("strength", 1.0F), 0.0F, 1.0F),
                 .normalScale = std::clamp(member(json, "normalTexture").value("scale", 1.0F), -100.0F, 100.0F)}};

  const auto addMap = [&](TextureRecipe::Map map, const Json& use) {
    if (use.empty() || material.recipe.images[map]) return;
    const Json& texture = reader.item("textures", use.at("index"));
    const Json& webp = member(member(texture, "extensions"), "EXT_texture_webp");
    const Json& holder = webp.empty() ? texture : webp;
    if (!holder.contains("source")) reader.refuse("a texture names no image");
    material.recipe.images[map] = reader.count(holder, "source");
    const UvMapping mapping = mappingOf(reader, use, texture);
    material.mappingOfMap[map] = std::ranges::find(material.mappings, mapping) - material.mappings.begin();
    if (material.mappingOfMap[map] == material.mappings.size()) material.mappings.push_back(mapping);
  };
  addMap(TextureRecipe::Colour, member(pbr, "baseColorTexture"));
  addMap(TextureRecipe::Colour, member(glossy, "diffuseTexture"));
  addMap(TextureRecipe::Normal, member(json, "normalTexture"));
  addMap(TextureRecipe::Roughness, member(pbr, "metallicRoughnessTexture"));
  addMap(TextureRecipe::Occlusion, member(json, "occlusionTexture"));
  material.recipe.cutOut = alphaMode != "OPAQUE" && material.recipe.images[TextureRecipe::Colour];
  if (material.mappings.empty()) material.mappings.emplace_back();
  return material;
}

}  // namespace sylva
