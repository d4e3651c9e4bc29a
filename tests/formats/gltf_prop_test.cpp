#include "formats/gltf_prop.h"

#include <glm/mat2x2.hpp>
#include <nlohmann/json.hpp>

#include <map>

#include "formats/png.h"
#include "json/json.h"
#include "support/errors.h"
#include "support/shared_data.h"

namespace sylva {
namespace {

using test::failsWith;

/// A unit square that faces +Z, as a strip, whose buffers and images lie beside it.
class GltfProp : public testing::Test {
 protected:
  GltfProp() {
    set("/meshes/0/primitives/0/attributes/POSITION",
        accessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 5126, "VEC3", 4));
  }

  template <typename Number>
  size_t view(const std::vector<Number>& numbers) {
    const size_t index = root_["buffers"].size();
    const std::string& bytes = files_[fmt::format("my data/{}.bin", index)].assign(
        reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
    root_["buffers"].push_back({{"uri", fmt::format("my%20data/{}.bin", index)}});
    root_["bufferViews"].push_back({{"buffer", index}, {"byteLength", bytes.size()}});
    return index;
  }

  template <typename Number>
  size_t accessor(const std::vector<Number>& numbers, int component, const char* type, int count) {
    const size_t index = view(numbers);
    root_["accessors"].push_back(
        {{"bufferView", index}, {"componentType", component}, {"type", type}, {"count", count}});
    return root_["accessors"].size() - 1;
  }

  void set(const char* pointer, const Json& value) { root_[Json::json_pointer(pointer)] = value; }

  PropModel read() {
    return readPropGltf(
        root_.dump(), "a/p.gltf", size_, [&](const std::string& path) { return files_.at(path); }, warnings_);
  }

  Mesh mesh() { return read().model.levels.at(0).parts.at(0).mesh; }

  Json root_ = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                               "meshes": [{"primitives": [{"mode": 5}]}]})");
  std::map<std::string, std::string> files_;
  Warnings warnings_;
  int size_ = 4;
};

/// By both its winding and its normals.
void expectFacing(const Mesh& mesh, size_t triangle, const vec3& direction) {
  const auto corner = [&](size_t k) { return mesh.positions.at(mesh.indices.at(3 * triangle + k)); };
  EXPECT_NEAR(glm::dot(glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0))), direction), 1, 1e-5);
  EXPECT_NEAR(glm::dot(mesh.normals.at(mesh.indices[3 * triangle]), direction), 1, 1e-5);
}

TEST_F(GltfProp, StripsAndFansFaceOneWay) {
  for (const size_t triangle : {0, 1}) expectFacing(mesh(), triangle, {0, 0, 1});
  set("/meshes/0/primitives/0/mode", 6);
  set("/meshes/0/primitives/0/indices", accessor<uint8_t>({0, 1, 3, 2}, 5121, "SCALAR", 4));
  for (const size_t triangle : {0, 1}) expectFacing(mesh(), triangle, {0, 0, 1});
  EXPECT_EQ(read().model.kind, ModelKind::Prop);
}

TEST_F(GltfProp, NodesAreBakedInAndAMirrorKeepsTheFront) {
  set("/meshes/0/primitives/0/attributes/NORMAL",
      accessor<int8_t>({0, 0, 127, 0, 0, 127, 0, 0, 127, 0, 0, 127}, 5120, "VEC3", 4));
  set("/nodes", Json::parse(R"([{"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1], "children": [1]},
                                {"mesh": 0, "rotation": [-0.7071068, 0, 0, 0.7071068], "scale": [-2, 3, 1]}])"));
  const Mesh placed = mesh();
  expectFacing(placed, 0, {0, 1, 0});
  EXPECT_LT(glm::distance(placed.positions.at(3), vec3(8, 0, -3)), 1e-5);
}

TEST_F(GltfProp, AccessorsMayBeStridedNormalizedAndSparse) {
  set("/meshes/0/primitives/0/attributes/COLOR_0",
      accessor<uint8_t>({255, 51, 0, 9, 0, 255, 0, 9, 0, 0, 0, 9, 0, 0, 0, 9}, 5121, "VEC3", 4));
  set("/accessors/1/normalized", true);
  set("/bufferViews/1/byteStride", 4);
  set("/accessors/0/sparse", {{"count", 1},
                              {"indices", {{"bufferView", view<uint16_t>({1})}, {"componentType", 5123}}},
                              {"values", {{"bufferView", view<float>({7, 0, 0})}}}});
  const Mesh square = mesh();
  EXPECT_EQ(square.positions.at(1), vec3(7, 0, 0));
  EXPECT_EQ(square.colours.at(0), vec3(1, 0.2F, 0));
  EXPECT_EQ(square.colours.at(1), vec3(0, 1, 0));
}

TEST_F(GltfProp, AMaterialBecomesBarkOrACutout) {
  files_["c.png"] = encodePng({2, 8, Rgba8(51, 200, 90, 128)});
  set("/images/0/uri", "c.png");
  set("/textures/0/source", 0);
  set("/meshes/0/primitives/0/material", 0);
  set("/meshes/0/primitives/0/attributes/TEXCOORD_0", accessor<float>({0, 0, 1, 0, 0, 1, 1, 1}, 5126, "VEC2", 4));
  set("/materials/0", Json::parse(R"({"doubleSided": true, "pbrMetallicRoughness": {
      "baseColorFactor": [0.5, 1, 1, 1], "roughnessFactor": 0.2, "baseColorTexture": {"index": 0, "extensions": {
      "KHR_texture_transform": {"offset": [0.25, 0], "scale": [2, 0.25]}}}}})"));
  const PropModel prop = read();
  EXPECT_EQ(prop.materials.at(0).tint, vec3(0.5F, 1, 1));
  EXPECT_EQ(prop.textures.at(0).colour.pixels, std::vector(16, Rgba8(51, 200, 90, 128)));
  EXPECT_EQ(prop.textures.at(0).orm.at(3, 3), Rgba8(255, 51, 0, 0));
  const Mesh& square = prop.model.levels.at(0).parts.at(0).mesh;
  EXPECT_EQ(square.uvs.at(1), vec2(2.25F, 1));
  EXPECT_EQ(square.uvs.at(2), vec2(0.25F, 0.75F));
  expectFacing(square, 3, {0, 0, -1});

  set("/materials/0/alphaMode", "MASK");
  set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform", {{"offset", {3, 0}}});
  set("/materials/0/alphaCutoff", 0.25);
  const PropModel cut = read();
  EXPECT_EQ(cut.materials.at(0).surface, Surface::Leaf);
  EXPECT_EQ(cut.materials.at(0).alphaCutoff, 0.25F);
  EXPECT_EQ(cut.model.levels.at(0).parts.at(0).mesh.uvs.at(1), vec2(1, 1));
  EXPECT_EQ(cut.model.levels.at(0).triangleCount(), 2);
  EXPECT_EQ(warnings_, Warnings{});
}

TEST_F(GltfProp, ASkinPosesItAndItsNodesTransformIsIgnored) {
  set("/scenes/0/nodes", {0, 1});
  set("/nodes", Json::parse(R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                                {"translation": [0, 0, 2], "children": [2]}, {"translation": [0, 5, 0]}])"));
  set("/skins/0", {{"joints", {1, 2}},
                   {"inverseBindMatrices", accessor<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                                            1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
                                                           5126, "MAT4", 2)}});
  set("/meshes/0/primitives/0/attributes/JOINTS_0",
      accessor<uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, 5121, "VEC4", 4));
  set("/meshes/0/primitives/0/attributes/WEIGHTS_0",
      accessor<float>({1, 0, 0, 0, 0.75, 0.25, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, 5126, "VEC4", 4));
  const Mesh posed = mesh();
  EXPECT_EQ(posed.positions.at(0), vec3(0, 0, 2));
  EXPECT_EQ(posed.positions.at(1), vec3(1, 1, 2));
  EXPECT_EQ(posed.positions.at(2), vec3(0, 5, 2));
  EXPECT_EQ(warnings_, Warnings{});
  set("/skins/0/joints", Json::array({1}));
  EXPECT_TRUE(failsWith([&] { read(); }, {"p.gltf", "joint"}));
}

TEST_F(GltfProp, MorphTargetsHaveTheirWeights) {
  set("/meshes/0/primitives/0/targets/0/POSITION",
      accessor<float>({0, 0, 0, 4, 0, 0, 0, 0, 0, 4, 0, 0}, 5126, "VEC3", 4));
  EXPECT_EQ(mesh().positions.at(1), vec3(1, 0, 0));
  set("/meshes/0/weights/0", 0.5);
  EXPECT_EQ(mesh().positions.at(1), vec3(3, 0, 0));
  set("/nodes/0/weights/0", 0.25);
  EXPECT_EQ(mesh().positions.at(1), vec3(2, 0, 0));
}

/// The square has the uvs of its x and y, and a picture whose red counts its columns and whose green counts its rows.
class MappedProp : public GltfProp {
 protected:
  MappedProp() {
    Image<Rgba8> ramp(64, 64);
    for (int i = 0; i < 64 * 64; ++i) ramp.pixels[i] = {i % 64 * 4 + 2, i / 64 * 4 + 2, 0, 200};
    files_["ramp.png"] = encodePng(ramp);
    files_["slope.png"] = encodePng({64, 64, Rgba8(204, 128, 230, 255)});
    set("/images", Json::parse(R"([{"uri": "ramp.png"}, {"uri": "slope.png"}])"));
    set("/textures", Json::parse(R"([{"source": 0, "sampler": 0}, {"source": 1}])"));
    set("/samplers/0", Json::object());
    set("/meshes/0/primitives/0/material", 0);
    set("/meshes/0/primitives/0/attributes/TEXCOORD_0", accessor<float>({0, 0, 1, 0, 0, 1, 1, 1}, 5126, "VEC2", 4));
    size_ = 64;
  }

  static Json map(int texture, const Json& transform) {
    return {{"index", texture}, {"extensions", {{"KHR_texture_transform", transform}}}};
  }

  /// As the file has them, with V running down. Exactly one triangle must cover the place.
  static vec2 uvAt(const PropModel& prop, vec2 place) {
    const Mesh& mesh = prop.model.levels.at(0).parts.at(0).mesh;
    std::vector<vec2> found;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto at = [&](size_t k) { return vec2(mesh.positions[mesh.indices[i + k]]); };
      const auto uv = [&](size_t k) { return mesh.uvs[mesh.indices[i + k]]; };
      const vec2 share = glm::inverse(glm::mat2(at(1) - at(0), at(2) - at(0))) * (place - at(0));
      if (std::min({share.x, share.y, 1 - share.x - share.y}) > 0)
        found.push_back(uv(0) + glm::mat2(uv(1) - uv(0), uv(2) - uv(0)) * share);
    }
    EXPECT_EQ(found.size(), 1U);
    return {found.at(0).x, 1 - found.at(0).y};
  }

  static vec4 shownAt(const PropModel& prop, Image<Rgba8> TextureSet::* map, vec2 place) {
    const ivec2 pixel(glm::fract(uvAt(prop, place)) * 64.0F);
    return vec4((prop.textures.at(0).*map).at(pixel.x, pixel.y)) / 255.0F;
  }
};

TEST_F(MappedProp, ACutoutRepeatsAndAnyMapIsMirroredOrClamped) {
  set("/materials/0/pbrMetallicRoughness/baseColorTexture", map(0, {{"scale", {4, 3}}, {"offset", {-1, 0}}}));
  // The file's uv there is (1.4, 1.23), and (-0.48, 2.1).
  // The middle of the last texel.
  constexpr float kLast = 63.5F / 64;
  const std::array places{vec2(0.6F, 0.41F), vec2(0.13F, 0.7F)};
  for (const auto& [alpha, wrap, first, second] : {std::tuple("MASK", 10497, vec2(0.4F, 0.23F), vec2(0.52F, 0.1F)),
                                                   {"MASK", 33648, {0.6F, 0.77F}, {0.48F, 0.1F}},
                                                   {"OPAQUE", 33648, {0.6F, 0.77F}, {0.48F, 0.1F}},
                                                   {"OPAQUE", 33071, {kLast, kLast}, {1 - kLast, kLast}}}) {
    set("/materials/0/alphaMode", alpha);
    set("/samplers/0", {{"wrapS", wrap}, {"wrapT", wrap}});
    const PropModel prop = read();
    EXPECT_EQ(prop.materials.at(0).surface == Surface::Leaf, std::string(alpha) == "MASK");
    const float slack = wrap == 33648 ? 1 - kLast : 1e-5F;
    EXPECT_LT(glm::distance(uvAt(prop, places[0]), first), slack) << alpha << wrap;
    EXPECT_LT(glm::distance(uvAt(prop, places[1]), second), slack) << alpha << wrap;
  }
  EXPECT_EQ(warnings_, Warnings{});
  set("/samplers/0/wrapS", 33648);
  set("/materials/0/pbrMetallicRoughness/baseColorTexture", map(0, {{"scale", {1e8, 1}}}));
  EXPECT_TRUE(failsWith([&] { read(); }, {"p.gltf", "repeat", "2000000"}));
}

TEST_F(MappedProp, MapsWithUvsOfTheirOwnAllShowWhereTheyShould) {
  // The colour repeats, and the occlusion is laid once on a second set.
  set("/meshes/0/primitives/0/attributes/TEXCOORD_1", accessor<float>({1, 0, 0.5, 0, 1, 1, 0.5, 1}, 5126, "VEC2", 4));
  set("/materials/0/pbrMetallicRoughness/baseColorTexture", map(0, {{"scale", {2, 2}}}));
  set("/materials/0/occlusionTexture", {{"index", 0}, {"texCoord", 1}});
  const PropModel prop = read();
  for (const vec2 place : {vec2(0.2F, 0.35F), vec2(0.7F, 0.85F)}) {
    EXPECT_LT(glm::distance(vec2(shownAt(prop, &TextureSet::colour, place)), vec2(0.4F, 0.7F)), 0.04F);
    EXPECT_NEAR(shownAt(prop, &TextureSet::orm, place).r, 1 - place.x / 2, 0.02F);
  }

  // The map leans towards its own +U, which this transform lays along the file's +V: down the picture.
  root_["materials"][0].erase("occlusionTexture");
  set("/materials/0/normalTexture", map(1, {{"rotation", kPi / 2}, {"scale", {4, 4}}}));
  const vec4 normal = shownAt(read(), &TextureSet::normal, {0.2F, 0.35F});
  EXPECT_LT(glm::distance(vec3(normal), vec3(0.5F, 0.2F, 0.9F)), 0.02F);
  EXPECT_EQ(warnings_, Warnings{});
}

TEST_F(MappedProp, UvsTooLargeToMeasureStillGiveAProp) {
  set("/materials/0/pbrMetallicRoughness/baseColorTexture", map(0, {{"scale", {1e30, 1e30}}}));
  set("/materials/0/normalTexture", map(1, {{"scale", {1e30, -1e30}}}));
  EXPECT_EQ(mesh().uvs.at(1).x, 1e6F);
}

TEST_F(GltfProp, FaultsAreNamed) {
  const Json good = root_;
  for (const auto& [pointer, value, cause] : std::vector<std::tuple<const char*, Json, const char*>>{
           {"/nodes/0/children/0", 0, "own ancestor"},
           {"/nodes/0/mesh", 4, "meshes has no 4"},
           {"/nodes/0/scale", {1e30, 1, 1}, "origin"},
           {"/nodes/0/matrix", {1, 2}, "damaged"},
           {"/accessors/0/count", 5, "does not fit"},
           {"/accessors/0/count", 4'000'000'000, "2000000 triangles"},
           {"/bufferViews/0/byteLength", 49, "ends beyond"},
           {"/meshes/0/primitives/0/mode", 1, "no triangles"},
           {"/meshes/0/primitives/0/indices", 0, "not unsigned"},
           {"/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/bufferView", 0, "Draco"},
           {"/extensionsRequired/0", "KHR_texture_basisu", "KHR_texture_basisu"},
           {"/asset/version", "1.0", "glTF 2"},
           {"/buffers/0/uri", "file:a.bin", "relative"},
           {"/buffers/0/uri", "%2Fa.bin", "relative"},
           {"/buffers/0/uri", "C:\\a.bin", "relative"}}) {
    root_ = good;
    set(pointer, value);
    EXPECT_TRUE(failsWith([&] { read(); }, {"p.gltf", cause})) << pointer;
  }
}

TEST_F(GltfProp, RealRocksHaveTheirSizes) {
  SKIP_WITHOUT_SHARED("inputs/props");
  for (const auto& [name, triangles, height, slack, textures] : {std::tuple("rock-medium-a.glb", 244U, 1.899, 1e-3, 1U),
                                                                 {"rock-small.glb", 162U, 0.1897, 1e-4, 0U},
                                                                 {"rock1.glb", 2 * 1756U, 5.3, 0.8, 1U}}) {
    const PropModel prop =
        readPropGltf(test::sharedBytes(std::string("inputs/props/") + name), name, 16, {}, warnings_);
    const Mesh& rock = prop.model.levels.at(0).parts.at(0).mesh;
    const auto [low, high] = std::ranges::minmax(rock.positions, {}, [](const vec3& p) { return p.y; });
    EXPECT_EQ(rock.triangleCount(), triangles) << name;
    EXPECT_NEAR(high.y - low.y, height, slack) << name;
    EXPECT_EQ(prop.textures.size(), textures) << name;
  }
  EXPECT_EQ(warnings_, Warnings());
}

}  // namespace
}  // namespace sylva
