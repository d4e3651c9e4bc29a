#include "formats/gltf_forest.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/version.h"
#include "formats/gltf_material.h"
#include "formats/gltf_mesh.h"

namespace sylva {
namespace {

constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";

class ForestWriter {
 public:
  ForestWriter(const ForestExport& forest, const ImageStore& images) : forest_(forest), document_(images) {}

  std::string write(GltfContainer container, std::string_view destination) {
    document_.root()["asset"]["generator"] = fmt::format("Sylva {}", kVersion);
    document_.root()["scene"] = 0;
    document_.add("scenes", {{"name", forest_.name}});
    addMaterials();
    addFixtures("Terrain", forest_.scenery.terrain, false);
    addFixtures("Water", forest_.scenery.water, false);
    addFixtures("Props", forest_.scenery.props, forest_.instanced);
    Json models = Json::array();
    Json children = Json::array();
    for (const ForestExport::Trees& trees : forest_.trees) {
      const Json primitives = addTreePrimitives(document_, trees.tree);
      if (primitives.empty()) continue;
      const size_t mesh = place(trees.tree.tree.name, primitives, trees.places, forest_.instanced, children);
      const TrunkCapsule& trunk = trees.tree.finished.trunk;
      models.push_back({{"species", trees.species},
                        {"variant", trees.variant},
                        {"mesh", mesh},
                        {"file", trees.file},
                        {"trunk", {{"radius", trunk.radius}, {"height", trunk.height}}}});
    }
    addGroup("Trees", children);
    document_.root()["asset"]["extras"]["sylva"] = {
        {"version", kGltfFormatVersion}, {"kind", "forest"}, {"name", forest_.name}, {"models", models}};
    return document_.finish(container, destination);
  }

 private:
  /// They are the file's first, so they keep their numbers.
  void addMaterials() {
    constexpr double kWaterOpacity = 0.8;
    constexpr double kWaterRoughness = 0.08;
    const Scenery& scenery = forest_.scenery;
    std::map<int, Json> images;
    for (size_t i = 0; i < scenery.materials.size(); ++i) {
      const Material& material = scenery.materials[i];
      if (material.surface == Surface::Water) {
        document_.add("materials", {{"name", "Water"},
                                    {"alphaMode", "BLEND"},
                                    {"doubleSided", true},
                                    {"pbrMetallicRoughness",
                                     {{"baseColorFactor", {1, 1, 1, kWaterOpacity}},
                                      {"metallicFactor", 0},
                                      {"roughnessFactor", kWaterRoughness}}}});
        continue;
      }
      const MaterialExport how{i == 0 ? "Ground" : fmt::format("Prop{}", i)};
      Json& own = images[material.texture];
      if (material.texture != kNoTexture && own.is_null())
        own = addMaterialImages(document_, material, scenery.textures[material.texture], how);
      addMaterial(document_, material, own, how);
    }
  }

  void addFixtures(const char* group, const std::vector<Fixture>& fixtures, bool instanced) {
    Json children = Json::array();
    for (const Fixture& fixture : fixtures) {
      Json primitives = Json::array();
      for (const ModelPart& part : fixture.parts)
        primitives.push_back(primitiveOf(document_, part.mesh, {part.material}));
      if (!primitives.empty()) place(fixture.name, primitives, fixture.places, instanced, children);
    }
    addGroup(group, children);
  }

  void addGroup(const char* name, const Json& children) {
    if (children.empty()) return;
    const size_t node = document_.add("nodes", {{"name", name}, {"children", children}});
    document_.root()["scenes"][0]["nodes"].push_back(node);
  }

  Json instancesOf(const std::vector<Instance>& places) {
    const auto stream = [&]<int Length>(const auto& valueOf) {
      std::vector<glm::vec<Length, float>> values(places.size());
      std::ranges::transform(places, values.begin(), valueOf);
      return document_.addAttribute<Length>(values);
    };
    document_.useExtension(kInstancing);
    return {
      {"TRANSLATION", stream.template operator()<3>([](const Instance& each) { return each.position; })},
      {"ROTATION", stream.template operator()<4>([](const Instance& each) { return each.rotation; })},
      {"SCALE", stream.template operator()<3>([](const Instance& each) { return vec3(each.scale); })}
    };
  }

  /// Adds a mesh and its nodes, and returns the mesh.
  size_t place(const std::string& name, const Json& primitives, const std::vector<Instance>& places, bool instanced,
               Json& nodes) {
    const size_t mesh = document_.add("meshes", {{"name", name}, {"primitives", primitives}});
    if (instanced) {
      const Json attributes = instancesOf(places);
      nodes.push_back(document_.add(
          "nodes", {{"name", name}, {"mesh", mesh}, {"extensions", {{kInstancing, {{"attributes", attributes}}}}}}));
      return mesh;
    }
    for (size_t i = 0; i < places.size(); ++i) {
      const auto& [p, scale, q, tint, model] = places[i];
      nodes.push_back(document_.add("nodes", {{"name", places.size() == 1 ? name : fmt::format("{} {}", name, i)},
                                              {"mesh", mesh},
                                              {"translation", {p.x, p.y, p.z}},
                                              {"rotation", {q.x, q.y, q.z, q.w}},
                                              {"scale", {scale, scale, scale}}}));
    }
    return mesh;
  }

  const ForestExport& forest_;
  GltfDocument document_;
};

}  // namespace

std::string writeForestGltf(const ForestExport& forest, GltfContainer container, std::string_view destination,
                            const ImageStore& images) {
  return ForestWriter(forest, images).write(container, destination);
}

}  // namespace sylva
