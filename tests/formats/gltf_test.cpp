#include <spng.h>
#include <nlohmann/json.hpp>

#include <cstring>

#include "formats/gltf_tree.h"
#include "formats/tree_json.h"
#include "support/errors.h"
#include "tree/generator.h"
#include "tree/presets.h"

namespace sylva {
namespace {

using test::failsWith;

/// A .glb, read as the glTF specification says.
struct Glb {
  explicit Glb(const TreeExport& tree) : bytes(writeTreeGltf(tree, GltfContainer::Binary, "t.glb")) {
    uint32_t jsonSize = 0;
    std::memcpy(&jsonSize, &bytes[12], sizeof jsonSize);
    json = Json::parse(bytes.substr(20, jsonSize));
    bufferStart = 28 + jsonSize;
  }

  template <typename Value>
  [[nodiscard]] std::vector<Value> view(size_t index) const {
    const Json& range = json.at("bufferViews").at(index);
    std::vector<Value> values(range.at("byteLength").get<size_t>() / sizeof(Value));
    std::memcpy(values.data(), &bytes[bufferStart + range.at("byteOffset").get<size_t>()],
                values.size() * sizeof(Value));
    return values;
  }

  [[nodiscard]] const Json& primitive(size_t index) const { return json.at("meshes").at(0).at("primitives").at(index); }
  [[nodiscard]] const Json& accessor(size_t index) const { return json.at("accessors").at(index); }
  [[nodiscard]] const Json& material(size_t index) const {
    return json.at("materials").at(primitive(index).at("material").get<size_t>());
  }

  template <typename Value>
  [[nodiscard]] std::vector<Value> attribute(size_t index, const char* name) const {
    return view<Value>(accessor(primitive(index).at("attributes").at(name)).at("bufferView"));
  }

  template <typename Index>
  [[nodiscard]] std::vector<uint32_t> indices(size_t index) const {
    const auto stored = view<Index>(accessor(primitive(index).at("indices")).at("bufferView"));
    return {stored.begin(), stored.end()};
  }

  /// The texel of a 2 x 2 texture at `uv`.
  [[nodiscard]] Rgba8 sample(const Json& use, vec2 uv) const {
    const size_t image = json.at("textures").at(use.at("index").get<size_t>()).at("source");
    const auto png = view<char>(json.at("images").at(image).at("bufferView"));
    Image<Rgba8> texels(2, 2);
    spng_ctx* context = spng_ctx_new(0);
    spng_set_png_buffer(context, png.data(), png.size());
    EXPECT_EQ(spng_decode_image(context, texels.pixels.data(), 4 * sizeof(Rgba8), SPNG_FMT_RGBA8, 0), 0);
    spng_ctx_free(context);
    return texels.at(uv.x < 0.5F ? 0 : 1, uv.y < 0.5F ? 0 : 1);
  }

  std::string bytes;
  Json json;
  size_t bufferStart = 0;
};

constexpr Rgba8 kTopLeft{10, 20, 30, 40};

/// Its top left texel is marked, and its normals lean to the picture's top right.
TextureSet markedTextures() {
  TextureSet textures{{2, 2, Rgba8(255)}, {2, 2, {191, 191, 218, 255}}, {2, 2, Rgba8(255)}};
  textures.colour.at(0, 0) = kTopLeft;
  return textures;
}

TreeExport grown(const TreeOptions& options) {
  TreeGenerator generator;
  Warnings warnings;
  generator.grow(options, "t", warnings);
  return {{"Tree", options}, generator.meshLevels(kEzTreeDetails), 0, markedTextures(), markedTextures()};
}

/// One upright card that faces +Z, as both bark and leaves.
TreeExport oneCard() {
  const Mesh card{.positions = {{0, 1, 0}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}},
                  .normals = std::vector<vec3>(4, {0, 0, 1}),
                  .uvs = {{0, 1}, {0, 0}, {1, 0}, {1, 1}},
                  .indices = {0, 1, 2, 0, 2, 3}};
  return {{"Card", {}}, {{card, card}}, 0, markedTextures(), markedTextures()};
}

TEST(Gltf, EachLevelIsANodeWithTheGeneratorsBarkThenLeaves) {
  const TreeExport tree = grown(presetOptions("Trellis"));
  const Glb glb(tree);
  std::vector<std::string> names;
  for (const Json& node : glb.json["nodes"]) names.push_back(node["name"]);
  EXPECT_EQ(names, (std::vector<std::string>{"Tree_LOD0", "Tree_LOD1", "Tree_LOD2", "Tree_Bars"}));
  for (size_t i = 0; i < 2; ++i) {
    const Mesh& mesh = i == 0 ? tree.levels[0].bark : tree.levels[0].leaves;
    EXPECT_TRUE(glb.attribute<vec3>(i, "POSITION") == mesh.positions);
    EXPECT_TRUE(glb.attribute<vec3>(i, "NORMAL") == mesh.normals);
    EXPECT_TRUE(glb.attribute<vec2>(i, "TEXCOORD_0") == mesh.uvs);
    EXPECT_TRUE(glb.indices<uint16_t>(i) == mesh.indices);
    EXPECT_EQ(vec4(glb.attribute<vec2>(i, "TEXCOORD_2").back(), glb.attribute<vec2>(i, "TEXCOORD_3").back()),
              mesh.sway.back());
    EXPECT_FALSE(glb.primitive(i)["attributes"].contains("COLOR_0"));
  }
}

TEST(Gltf, IndicesWidenBeforeTheRestartValue) {
  TreeExport tree = oneCard();
  for (Mesh* mesh : {&tree.levels[0].bark, &tree.levels[0].leaves}) {
    mesh->positions.resize(65536);
    mesh->normals.resize(65536);
    mesh->uvs.resize(65536);
  }
  tree.levels[0].bark.indices.back() = 65534;
  tree.levels[0].leaves.indices.back() = 65535;
  const Glb glb(tree);
  EXPECT_EQ(glb.indices<uint16_t>(0), tree.levels[0].bark.indices);
  EXPECT_EQ(glb.indices<uint32_t>(1), tree.levels[0].leaves.indices);
}

TEST(Gltf, TheSprigStandsUprightAndItsNormalsLeanTheSameWay) {
  const Glb glb(oneCard());
  const vec2 topLeft = glb.attribute<vec2>(1, "TEXCOORD_0")[0];
  EXPECT_EQ(glb.sample(glb.material(1)["pbrMetallicRoughness"]["baseColorTexture"], topLeft), kTopLeft);

  const vec3 texel = vec3(glb.sample(glb.material(1)["normalTexture"], topLeft)) / 127.5F - 1.0F;
  const vec4 tangent = glb.attribute<vec4>(1, "TANGENT")[0];
  const vec3 normal{0, 0, 1};
  const vec3 shaded =
      texel.x * vec3(tangent) + texel.y * tangent.w * glm::cross(normal, vec3(tangent)) + texel.z * normal;
  EXPECT_LT(glm::distance(shaded, vec3(0.5F, 0.5F, 0.707F)), 0.01F);
}

TEST(Gltf, MaterialsFollowTheOptions) {
  TreeExport tree = oneCard();
  tree.tree.options.bark = {.tint = 0xff8000, .flatShading = true, .textureScale = {1, 4}};
  tree.tree.options.leaves.alphaTest = 0.25;
  const Glb glb(tree);
  const Json& bark = glb.material(0)["pbrMetallicRoughness"];
  EXPECT_NEAR(bark["baseColorFactor"][1].get<double>(), 0.2159, 1e-4);
  EXPECT_EQ(bark["baseColorTexture"]["extensions"]["KHR_texture_transform"]["scale"], Json({1, 0.25}));
  EXPECT_EQ(glb.sample(bark["baseColorTexture"], {0, 1}).a, 255) << "the bark's height is not opacity";
  EXPECT_FALSE(glb.primitive(0)["attributes"].contains("NORMAL"));
  EXPECT_EQ(glb.material(1)["alphaMode"], "MASK");
  EXPECT_EQ(glb.material(1)["alphaCutoff"], 0.25);
  EXPECT_EQ(glb.material(1)["doubleSided"], true);
}

TEST(Gltf, DoubledCardsHaveBothWindingsAndOneSide) {
  TreeExport tree = oneCard();
  tree.doubledCards = true;
  const Glb glb(tree);
  EXPECT_EQ(glb.indices<uint16_t>(1), (std::vector<uint32_t>{0, 1, 2, 0, 2, 3, 3, 2, 0, 2, 1, 0}));
  EXPECT_EQ(glb.material(1)["doubleSided"], false);
}

TEST(Gltf, OptionsAndNameReadBackFromBothContainers) {
  TreeExport tree = oneCard();
  tree.tree = {"\"Mine\" é", presetOptions("Pine Small")};
  tree.tree.options.seed = 0.1 + 0.2;
  for (const GltfContainer container : {GltfContainer::Binary, GltfContainer::Text}) {
    Warnings warnings;
    const NamedTree read = readTreeGltf(writeTreeGltf(tree, container, "t"), container, "t", warnings);
    EXPECT_EQ(read.name, tree.tree.name);
    EXPECT_EQ(writeTreeJson(read.options), writeTreeJson(tree.tree.options));
    EXPECT_TRUE(warnings.empty());
  }
}

TEST(Gltf, RefusesForeignNewerAndCutShortFiles) {
  Warnings warnings;
  const auto reading = [&warnings](const Json& json) {
    return [&warnings, text = json.dump()] { readTreeGltf(text, GltfContainer::Text, "t.gltf", warnings); };
  };
  Glb glb(oneCard());
  EXPECT_TRUE(failsWith(reading({{"asset", 2}}), {"t.gltf", "no tree options"}));
  Json& saved = glb.json["asset"]["extras"]["sylva"];
  saved["generator_version"] = kGeneratorVersion + 1;
  reading(glb.json)();
  EXPECT_EQ(warnings.size(), 1U);
  saved["version"] = kGltfFormatVersion + 1;
  EXPECT_TRUE(failsWith(reading(glb.json), {"t.gltf", "newer Sylva"}));
  for (size_t size = 0; size < glb.bufferStart - 8; ++size) {
    ASSERT_TRUE(failsWith([&] { readTreeGltf(glb.bytes.substr(0, size), GltfContainer::Binary, "t.glb", warnings); },
                          {"t.glb"}));
  }
}

}  // namespace
}  // namespace sylva
