#include "formats/gltf_prop_material.h"

#include <nlohmann/json.hpp>

#include <cmath>

#include "core/colour.h"
#include "formats/scans.h"

namespace sylva {
namespace {

constexpr size_t kMaxTextureSets = 64;
constexpr int kMirroredRepeat = 33648;
constexpr Rgba8 kWhite{255};

/// Empty if it is absent.
const Json& member(const Json& object, const char* key) {
  static const Json kNothing = Json::object();
  return object.contains(key) ? object.at(key) : kNothing;
}

UvMapping mappingOf(const GltfReader& reader, const Json& use) {
  const Json& transform = member(member(use, "extensions"), "KHR_texture_transform");
  const auto pair = [&](const char* key, float absent) {
    const auto values = transform.value(key, std::array{absent, absent});
    return vec2(values[0], values[1]);
  };
  return {reader.count(transform.contains("texCoord") ? transform : use, "texCoord"), pair("offset", 0),
          transform.value("rotation", 0.0F), pair("scale", 1)};
}

/// `recipe` holds the index of each map's image, and the factors that are baked into them.
TextureSet bakeTextures(const GltfReader& reader, const Json& recipe, int size) {
  const auto image = [&](const char* map, const Rgba8& absent) {
    return recipe.contains(map) ? reader.image(recipe.at(map)) : Image<Rgba8>(1, 1, absent);
  };
  TextureSet set = resized({image("colour", kWhite), image("normal", {128, 128, 255, 255}), image("roughness", kWhite)},
                           false, size);
  Image<Rgba8> occlusion = set.orm;
  if (!recipe.contains("occlusion")) {
    occlusion = {size, size, kWhite};
  } else if (recipe.at("occlusion") != member(recipe, "roughness")) {
    occlusion = resized({{1, 1}, {1, 1}, image("occlusion", kWhite)}, false, size).orm;
  }
  const float roughness = recipe.at("roughnessFactor");
  const float strength = recipe.at("strength");
  const float bumps = recipe.at("scale");
  for (size_t i = 0; i < set.colour.pixels.size(); ++i) {
    // Without a cutout, alpha is height.
    if (!recipe.contains("cutOut")) set.colour.pixels[i].a = 128;
    Rgba8& orm = set.orm.pixels[i];
    orm = {toByte(glm::mix(1.0F, occlusion.pixels[i].r / 255.0F, strength)), toByte(orm.g / 255.0F * roughness), 0, 0};
    if (bumps == 1) continue;
    Rgba8& normal = set.normal.pixels[i];
    const vec3 scaled = glm::normalize((vec3(normal) / 127.5F - 1.0F) * vec3(bumps, bumps, 1)) * 0.5F + 0.5F;
    normal = {toByte(scaled.x), toByte(scaled.y), toByte(scaled.z), 255};
  }
  return set;
}

}  // namespace

vec2 UvMapping::apply(vec2 uv) const {
  uv *= scale;
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  return {offset.x + cosine * uv.x + sine * uv.y, 1 - (offset.y - sine * uv.x + cosine * uv.y)};
}

const PropMaterial& PropMaterials::of(const Json& primitive) {
  const Json& index = member(primitive, "material");
  const auto [known, isNew] = materials_.try_emplace(index.dump());
  if (isNew) known->second = read(primitive.contains("material") ? reader_.item("materials", index) : Json::object());
  return known->second;
}

PropMaterial PropMaterials::read(const Json& json) {
  PropMaterial result{.index = static_cast<uint32_t>(prop_.materials.size()),
                      .doubleSided = json.value("doubleSided", false)};
  const std::string alphaMode = json.value("alphaMode", "OPAQUE");
  const Json& pbr = member(json, "pbrMetallicRoughness");
  // Older scans have their colour only here.
  const Json& glossy = member(member(json, "extensions"), "KHR_materials_pbrSpecularGlossiness");
  Json recipe = Json::object();
  const auto addMap = [&](const char* map, const Json& use) {
    if (use.empty() || recipe.contains(map)) return;
    const UvMapping mapping = mappingOf(reader_, use);
    if (recipe.empty()) result.mapping = mapping;
    if (mapping != result.mapping) {
      mappingsDiffer_ = true;
      return;
    }
    const Json& texture = reader_.item("textures", use.at("index"));
    const Json& webp = member(member(texture, "extensions"), "EXT_texture_webp");
    recipe[map] = (webp.empty() ? texture : webp).at("source");
    if (!texture.contains("sampler")) return;
    const Json& sampler = reader_.item("samplers", texture.at("sampler"));
    mirrored_ |= member(sampler, "wrapS") == kMirroredRepeat || member(sampler, "wrapT") == kMirroredRepeat;
  };
  addMap("colour", member(pbr, "baseColorTexture"));
  addMap("colour", member(glossy, "diffuseTexture"));
  addMap("normal", member(json, "normalTexture"));
  addMap("roughness", member(pbr, "metallicRoughnessTexture"));
  addMap("occlusion", member(json, "occlusionTexture"));

  const auto factor = pbr.value("baseColorFactor", glossy.value("diffuseFactor", std::array<float, 3>{1, 1, 1}));
  Material material{.surface = Surface::Bark, .tint = glm::clamp(vec3(factor[0], factor[1], factor[2]), 0.0F, 1.0F)};
  if (!recipe.empty()) {
    recipe["roughnessFactor"] = std::clamp(pbr.value("roughnessFactor", 1.0F), 0.0F, 1.0F);
    recipe["strength"] = std::clamp(member(json, "occlusionTexture").value("strength", 1.0F), 0.0F, 1.0F);
    recipe["scale"] = std::clamp(member(json, "normalTexture").value("scale", 1.0F), -100.0F, 100.0F);
    if (alphaMode != "OPAQUE" && recipe.contains("colour")) recipe["cutOut"] = true;
    material.texture = textureOf(recipe);
  }
  const auto isClear = [](const Rgba8& pixel) { return pixel.a < 255; };
  if (recipe.contains("cutOut") && std::ranges::any_of(prop_.textures[material.texture].colour.pixels, isClear)) {
    material.surface = Surface::Leaf;
    material.translucency = 0;
    material.alphaCutoff = std::clamp(alphaMode == "MASK" ? json.value("alphaCutoff", 0.5F) : 0.5F, 0.02F, 0.98F);
  }
  prop_.materials.push_back(material);
  return result;
}

int PropMaterials::textureOf(const Json& recipe) {
  const auto [known, isNew] = textures_.try_emplace(recipe.dump(), prop_.textures.size());
  if (textures_.size() > kMaxTextureSets) {
    throw Error("{}: a prop may have at most {} sets of textures; merge its materials", reader_.source(),
                kMaxTextureSets);
  }
  if (isNew) prop_.textures.push_back(bakeTextures(reader_, recipe, textureSize_));
  return known->second;
}

void PropMaterials::addWarnings(Warnings& warnings) const {
  const auto warn = [&](std::string_view text) { warnings.push_back(fmt::format("{}: {}", reader_.source(), text)); };
  if (mappingsDiffer_)
    warn("maps whose uv set or transform differs from their material's first are left out; give them all the same");
  if (mirrored_) warn("its mirrored textures repeat plainly; bake the mirroring into them");
}

}  // namespace sylva
