#include <spng.h>
#include <nlohmann/json.hpp>

#include <cstring>

#include "foliage/bake/bake_tree.h"
#include "formats/gltf_tree.h"
#include "json/tree_json.h"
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

/// Ez Tree's three levels, or LowPoly's.
TreeExport grown(const TreeOptions& options) {
  TreeGenerator generator;
  Warnings warnings;
  generator.grow(options, "t", warnings);
  const TextureSet marked = markedTextures();
  return {{"Tree", options}, bakeTree(generator, options, {&marked, {&marked}})};
}

/// One upright card that faces +Z, as both bark and leaves.
TreeExport oneCard() {
  const Mesh card{.positions = {{0, 1, 0}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}},
                  .normals = std::vector<vec3>(4, {0, 0, 1}),
                  .uvs = {{0, 1}, {0, 0}, {1, 0}, {1, 1}},
                  .indices = {0, 1, 2, 0, 2, 3}};
  TreeExport tree{.tree = {"Card", {}}};
  tree.finished.model.levels = {{{{card, 0}, {card, 1}}}};
  tree.finished.materials = {{.texture = 0}, {.surface = Surface::Leaf, .texture = 1}};
  tree.finished.textures = {markedTextures(), markedTextures()};
  return tree;
}

/// `oneCard` with wind, a second sprig and an impostor.
TreeExport productionCard() {
  TreeExport tree = oneCard();
  tree.tree.options.production = true;
  auto& [model, materials, textures, trunk] = tree.finished;
  std::vector<ModelPart>& parts = model.levels[0].parts;
  for (ModelPart& part : parts) {
    part.mesh.sway.assign(4, {0.1F, 0.2F, 0.3F, 0.4F});
    part.mesh.branchPivots.assign(4, {1, 2, 3, 3});
    part.mesh.twigPivots.assign(4, {4, 5, 6, kRigid});
  }
  parts.push_back({parts[1].mesh, 2});
  Mesh views;
  for (uint32_t first = 0; first < 256; first += 4) {
    for (const uint32_t corner : parts[0].mesh.indices) views.indices.push_back(first + corner);
    for (const vec3& corner : parts[0].mesh.positions) views.positions.push_back(corner);
  }
  views.normals.assign(256, {0, 0, 1});
  views.uvs.assign(256, vec2(0));
  model.levels.push_back({{{views, 3}}, 0.5F});
  materials[0].moss = 0.25F;
  materials.push_back({.surface = Surface::Leaf, .texture = 2});
  materials.push_back(
      {.surface = Surface::Impostor, .texture = 3, .tint = {1, 0.5F, 1}, .atlasCells = 8, .depthRange = 7});
  textures.resize(4, markedTextures());
  textures[0].orm = {2, 2, {1, 2, 0, 0}};
  textures[2].colour.at(0, 0) = Rgba8(77);
  textures[3].depth = {2, 2, 9};
  trunk = {0.25F, 2};
  return tree;
}

Mesh& meshOf(TreeExport& tree, size_t part) { return tree.finished.model.levels[0].parts.at(part).mesh; }

TreeModel readBack(const std::string& bytes, GltfContainer container = GltfContainer::Binary) {
  return readTreeModel(readGltf(bytes, container, "t.glb"), "t.glb");
}

NamedTree readOptions(const std::string& bytes, GltfContainer container, const char* source, Warnings& warnings) {
  return readTreeGltf(readGltf(bytes, container, source), source, warnings);
}

TEST(Gltf, EachLevelIsANodeWithTheGeneratorsBarkThenLeaves) {
  TreeExport tree = grown(presetOptions("Trellis"));
  const Glb glb(tree);
  std::vector<std::string> names;
  for (const Json& node : glb.json["nodes"]) names.push_back(node["name"]);
  EXPECT_EQ(names, (std::vector<std::string>{"Tree_LOD0", "Tree_LOD1", "Tree_LOD2", "Tree_Bars"}));
  for (size_t i = 0; i < 2; ++i) {
    const Mesh& mesh = meshOf(tree, i);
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
  for (Mesh* mesh : {&meshOf(tree, 0), &meshOf(tree, 1)}) {
    mesh->positions.resize(65536);
    mesh->normals.resize(65536);
    mesh->uvs.resize(65536);
  }
  meshOf(tree, 0).indices.back() = 65534;
  meshOf(tree, 1).indices.back() = 65535;
  const Glb glb(tree);
  EXPECT_EQ(glb.indices<uint16_t>(0), meshOf(tree, 0).indices);
  EXPECT_EQ(glb.indices<uint32_t>(1), meshOf(tree, 1).indices);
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
  TreeOptions options = presetOptions("Ash Small");
  options.bark = {.tint = 0xff8000, .flatShading = true, .textureScale = {1, 4}};
  options.leaves.alphaTest = 0.25;
  const Glb glb(grown(options));
  const Json& bark = glb.material(0)["pbrMetallicRoughness"];
  EXPECT_NEAR(bark["baseColorFactor"][1].get<double>(), 0.2159, 1e-4);
  EXPECT_EQ(bark["baseColorTexture"]["extensions"]["KHR_texture_transform"]["scale"], Json({1, 0.25}));
  EXPECT_EQ(glb.sample(bark["baseColorTexture"], {0, 1}).a, 255) << "the bark's height is not opacity";
  EXPECT_FALSE(glb.primitive(0)["attributes"].contains("NORMAL"));
  EXPECT_EQ(glb.material(1)["alphaMode"], "MASK");
  EXPECT_EQ(glb.material(1)["alphaCutoff"], 0.25);
  EXPECT_EQ(glb.material(1)["doubleSided"], true);
}

TEST(Gltf, ATintAboveOneMovesIntoTheTexture) {
  TreeExport tree = oneCard();
  tree.finished.materials[1].tint = {2, 0.5F, 1};
  tree.finished.textures[1].colour.at(0, 0) = Rgba8(137);
  const Glb glb(tree);
  const Json& leaves = glb.material(1)["pbrMetallicRoughness"];
  EXPECT_EQ(leaves["baseColorFactor"], Json({1, 0.5, 1, 1}));
  // In sRGB, 137 is a quarter of the light and 188 is half.
  EXPECT_EQ(glb.sample(leaves["baseColorTexture"], {0, 1}), Rgba8(188, 137, 137, 137));
}

TEST(Gltf, DoubledCardsHaveBothWindingsAndOneSide) {
  TreeExport tree = oneCard();
  tree.doubledCards = true;
  const Glb glb(tree);
  EXPECT_EQ(glb.indices<uint16_t>(1), (std::vector<uint32_t>{0, 1, 2, 0, 2, 3, 3, 2, 0, 2, 1, 0}));
  EXPECT_EQ(glb.material(1)["doubleSided"], false);
}

TEST(Gltf, AProductionLevelHasTwoPrimitivesWithWindInAllEightSets) {
  const Glb glb(productionCard());
  ASSERT_EQ(glb.json["meshes"][0]["primitives"].size(), 2);
  const std::vector<vec2> expected{{0.1F, 0.2F}, {0.3F, 0.4F}, {1, 2}, {3, 0.25F}, {4, 5}, {6, 0}};
  for (size_t set = 2; set < 8; ++set) {
    EXPECT_EQ(glb.attribute<vec2>(1, fmt::format("TEXCOORD_{}", set).c_str()).at(7), expected[set - 2]);
  }
  EXPECT_EQ(glb.attribute<vec2>(1, "TEXCOORD_0").at(4), vec2(0.5F, 1)) << "the second sprig is the right half";
  EXPECT_TRUE(glb.material(1)["extensions"].contains("KHR_materials_diffuse_transmission"));
  EXPECT_FALSE(glb.json.contains("extensionsRequired"));
  EXPECT_EQ(glb.json["nodes"].size(), 1) << "no node draws the impostor";
  EXPECT_EQ(glb.json["asset"]["extras"]["sylva"]["impostor"]["views_per_side"], 8);
}

TEST(Gltf, LowPolyHasItsColoursInItsVerticesAndNoImages) {
  TreeOptions options = presetOptions("Ash Small");
  options.style = TreeStyle::LowPoly;
  TreeExport tree = grown(options);
  const Glb glb(tree);
  for (size_t i = 0; i < 2; ++i) EXPECT_TRUE(glb.attribute<vec3>(i, "COLOR_0") == meshOf(tree, i).colours);
  EXPECT_TRUE(glb.primitive(1)["attributes"].contains("TEXCOORD_7"));
  EXPECT_FALSE(glb.json.contains("images"));
}

TEST(Gltf, AFinishedTreeReadsBackAsItWas) {
  TreeExport tree = productionCard();
  tree.doubledCards = true;
  for (const GltfContainer container : {GltfContainer::Binary, GltfContainer::Text}) {
    const TreeModel read = readBack(writeTreeGltf(tree, container, "t"), container);
    ASSERT_EQ(read.model.levels.size(), 2);
    EXPECT_TRUE(read.model.levels[1].error == 0.5F && read.trunk.radius == 0.25F);
    for (const ivec2 at : {ivec2(0, 0), ivec2(0, 1), ivec2(0, 2), ivec2(1, 0)}) {
      const auto& [mesh, material] = read.model.levels[at.x].parts.at(at.y);
      const auto& [oldMesh, oldMaterial] = tree.finished.model.levels[at.x].parts[at.y];
      EXPECT_TRUE(mesh.positions == oldMesh.positions && mesh.uvs == oldMesh.uvs && mesh.indices == oldMesh.indices);
      EXPECT_TRUE(mesh.sway == oldMesh.sway && mesh.branchPivots == oldMesh.branchPivots &&
                  mesh.twigPivots == oldMesh.twigPivots);
      const Material& a = read.materials[material];
      const Material& b = tree.finished.materials[oldMaterial];
      EXPECT_TRUE(a.surface == b.surface && a.tint == b.tint && a.moss == b.moss && a.atlasCells == b.atlasCells &&
                  a.depthRange == b.depthRange);
      const TextureSet& set = read.textures.at(a.texture);
      const TextureSet& old = tree.finished.textures[b.texture];
      EXPECT_TRUE(set.colour.pixels == old.colour.pixels && set.normal.pixels == old.normal.pixels &&
                  set.orm.pixels == old.orm.pixels && set.depth.pixels == old.depth.pixels);
    }
  }
}

TEST(Gltf, NoWrongNumberInAStoredTreeIsFollowed) {
  const Json good = Json::parse(writeTreeGltf(productionCard(), GltfContainer::Text, "t"));
  const std::vector<std::pair<const char*, Json>> faults{{"/accessors/0/count", 5},
                                                         {"/accessors/0/count", 3},
                                                         {"/accessors/0/count", 1ULL << 62U},
                                                         {"/accessors/0/byteOffset", 4},
                                                         {"/accessors/0/byteOffset", -4},
                                                         {"/accessors/0/type", "VEC2"},
                                                         {"/accessors/0/bufferView", 9999},
                                                         {"/accessors/1/count", 2},
                                                         {"/bufferViews/0/byteLength", 9},
                                                         {"/bufferViews/0/byteOffset", 1 << 30},
                                                         {"/buffers/0/uri", "other.bin"},
                                                         {"/meshes/0/primitives/0/material", -1},
                                                         {"/meshes/0/primitives/0/indices", 0},
                                                         {"/meshes/0/primitives/0/attributes", 7},
                                                         {"/textures/0/source", "a"},
                                                         {"/nodes/0/name", "renamed"},
                                                         {"/nodes/0/scale", {2, 2, 2}},
                                                         {"/asset/extras/sylva/impostor/mesh", 0}};
  for (const auto& [pointer, value] : faults) {
    Json bad = good;
    bad[Json::json_pointer(pointer)] = value;
    EXPECT_TRUE(failsWith([&bad] { readBack(bad.dump(), GltfContainer::Text); }, {"t.glb", "damaged"})) << pointer;
  }
  const std::string whole = Glb(productionCard()).bytes;
  EXPECT_TRUE(failsWith([&] { readBack(whole.substr(0, whole.size() - 4)); }, {"t.glb", "beyond the file"}));
}

TEST(Gltf, OptionsAndNameReadBackFromBothContainers) {
  TreeExport tree = oneCard();
  tree.tree = {"\"Mine\" é", presetOptions("Pine Small")};
  tree.tree.options.seed = 0.1 + 0.2;
  for (const GltfContainer container : {GltfContainer::Binary, GltfContainer::Text}) {
    Warnings warnings;
    const NamedTree read = readOptions(writeTreeGltf(tree, container, "t"), container, "t", warnings);
    EXPECT_EQ(read.name, tree.tree.name);
    EXPECT_EQ(writeTreeJson(read.options), writeTreeJson(tree.tree.options));
    EXPECT_TRUE(warnings.empty());
  }
}

TEST(Gltf, RefusesForeignNewerAndCutShortFiles) {
  Warnings warnings;
  const auto reading = [&warnings](const Json& json) {
    return [&warnings, text = json.dump()] { readOptions(text, GltfContainer::Text, "t.gltf", warnings); };
  };
  Glb glb(oneCard());
  EXPECT_TRUE(failsWith(reading({{"asset", 2}}), {"t.gltf", "no tree options"}));
  Json& saved = glb.json["asset"]["extras"]["sylva"];
  saved["generator_version"] = kGeneratorVersion - 1;
  reading(glb.json)();
  EXPECT_TRUE(test::mentions(warnings.at(0), {"t.gltf", "stale"}));
  saved["version"] = kGltfFormatVersion + 1;
  EXPECT_TRUE(failsWith(reading(glb.json), {"t.gltf", "newer Sylva"}));
  for (size_t size = 0; size < glb.bufferStart - 8; ++size) {
    ASSERT_TRUE(failsWith([&] { readOptions(glb.bytes.substr(0, size), GltfContainer::Binary, "t.glb", warnings); },
                          {"t.glb"}));
  }
}

}  // namespace
}  // namespace sylva
