#include "formats/gltf_prop.h"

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
        root_.dump(), "a/p.gltf", 4, [&](const std::string& path) { return files_.at(path); }, warnings_);
  }

  Mesh mesh() { return read().model.levels.at(0).parts.at(0).mesh; }

  Json root_ = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                               "meshes": [{"primitives": [{"mode": 5}]}]})");
  std::map<std::string, std::string> files_;
  Warnings warnings_;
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
  set("/materials/0", Json::parse(R"({"doubleSided": true, "alphaMode": "MASK", "pbrMetallicRoughness": {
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
  ASSERT_EQ(warnings_.size(), 1U);
  EXPECT_TRUE(test::mentions(warnings_[0], {"p.gltf", "cannot repeat", "opaque"}));

  warnings_.clear();
  set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform", {{"offset", {3, 0}}});
  set("/materials/0/alphaCutoff", 0.25);
  const PropModel cut = read();
  EXPECT_EQ(cut.materials.at(0).surface, Surface::Leaf);
  EXPECT_EQ(cut.materials.at(0).alphaCutoff, 0.25F);
  EXPECT_EQ(cut.model.levels.at(0).parts.at(0).mesh.uvs.at(1), vec2(1, 1));
  EXPECT_EQ(cut.model.levels.at(0).triangleCount(), 2);
  EXPECT_EQ(warnings_, Warnings{});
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
