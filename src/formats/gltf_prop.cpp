#include "formats/gltf_prop.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <filesystem>

#include "core/tangents.h"
#include "formats/gltf_pose.h"
#include "formats/gltf_prop_textures.h"
#include "formats/text_lines.h"

namespace sylva {
namespace {

using glm::dvec3;

constexpr float kFurthestVertex = 1e6;
/// Past this a float has lost its place in the picture, and areas and slopes would overflow.
constexpr float kFurthestUv = 1e6;

void checkVersionAndExtensions(const GltfReader& reader) {
  constexpr std::array<std::string_view, 4> kKnown{kDracoExtension, "EXT_texture_webp", "KHR_texture_transform",
                                                   "KHR_mesh_quantization"};
  if (!reader.root().contains("asset") || !reader.root().at("asset").value("version", "").starts_with("2.")) {
    throw Error("{}: it is not a glTF 2 file; export it as glTF 2.0", reader.source());
  }
  for (const std::string& name : reader.root().value("extensionsRequired", std::vector<std::string>())) {
    if (std::ranges::find(kKnown, name) == kKnown.end()) {
      throw Error("{}: it requires the extension {:.60}, which Sylva cannot read; export it without that",
                  reader.source(), name);
    }
  }
}

struct PlacedPrimitive {
  const Json* node;
  const Json* primitive;
};

void checkTriangleCount(size_t triangles, std::string_view source) {
  if (triangles > kMaxPropTriangles)
    throw Error("{}: a prop may have at most {} triangles, and it has more; decimate it", source, kMaxPropTriangles);
}

std::vector<PlacedPrimitive> listPrimitives(const GltfReader& reader, const GltfScene& scene, Warnings& warnings) {
  std::vector<PlacedPrimitive> placed;
  size_t triangles = 0;
  size_t skipped = 0;
  for (const Json* node : scene.nodes) {
    if (!node->contains("mesh")) continue;
    for (const Json& primitive : reader.item("meshes", node->at("mesh")).at("primitives")) {
      const size_t count = statedTriangles(reader, primitive);
      triangles += count;
      skipped += count == 0 ? 1 : 0;
      checkTriangleCount(triangles + skipped, reader.source());
      if (count > 0) placed.push_back({node, &primitive});
    }
  }
  if (skipped > 0) warnings.push_back(fmt::format("{}: its points and lines are left out", reader.source()));
  return placed;
}

/// All that has one material.
struct Piece {
  PropMaterial material;
  /// With no uvs.
  Mesh mesh;
  /// For each of the material's mappings.
  std::vector<UvLayout> layouts;
};

std::string uvName(const UvMapping& mapping) { return fmt::format("TEXCOORD_{}", mapping.set); }

/// Adds the vertices that the primitive uses. With no normals it is flat shaded, as glTF asks, so none is shared.
void append(Piece& piece, const GltfPrimitive& primitive, const GltfReader& reader) {
  const auto stream = [&](const std::string& name) {
    const auto found = primitive.attributes.find(name);
    return found == primitive.attributes.end() ? std::span<const vec4>() : std::span(found->second);
  };
  const std::span positions = stream("POSITION");
  const std::span normals = stream("NORMAL");
  const std::span colours = stream("COLOR_0");
  Mesh& mesh = piece.mesh;

  constexpr uint32_t kUnused = ~0U;
  std::vector<uint32_t> added(positions.size(), kUnused);
  std::vector<uint32_t> used;
  for (size_t first = 0; first < primitive.corners.size(); first += 3) {
    const std::span corners = std::span(primitive.corners).subspan(first, 3);
    const auto place = [&](size_t corner) { return dvec3(positions[corners[corner]]); };
    if (!std::ranges::all_of(corners, [&](uint32_t i) { return glm::length(vec3(positions[i])) <= kFurthestVertex; })) {
      throw Error("{}: a vertex is not within {} m of the origin; move the model there, and export it in metres",
                  reader.source(), kFurthestVertex);
    }
    const dvec3 facing = glm::cross(place(1) - place(0), place(2) - place(0));
    if (facing == dvec3(0)) continue;
    for (const uint32_t vertex : corners) {
      if (added[vertex] == kUnused || normals.empty()) {
        added[vertex] = mesh.positions.size();
        used.push_back(vertex);
        mesh.positions.emplace_back(positions[vertex]);
        mesh.normals.push_back(normals.empty() ? unitNormal(vec3(glm::normalize(facing))) : vec3(normals[vertex]));
        if (!colours.empty()) {
          mesh.colours.resize(added[vertex], vec3(1));
          mesh.colours.push_back(glm::clamp(vec3(colours[vertex]), 0.0F, 1.0F));
        }
      }
      mesh.indices.push_back(added[vertex]);
    }
  }
  if (!mesh.colours.empty()) mesh.colours.resize(mesh.positions.size(), vec3(1));

  piece.layouts.resize(piece.material.mappings.size());
  for (size_t i = 0; i < piece.layouts.size(); ++i) {
    const UvMapping& mapping = piece.material.mappings[i];
    const std::span uvs = stream(uvName(mapping));
    piece.layouts[i].wraps = mapping.wraps;
    for (const uint32_t vertex : used) {
      const vec2 uv = mapping.apply(uvs.empty() ? vec2(0) : vec2(uvs[vertex]));
      if (!std::isfinite(uv.x + uv.y)) reader.refuse("a texture's transform is infinite");
      piece.layouts[i].uvs.push_back(glm::clamp(uv, -kFurthestUv, kFurthestUv));
    }
  }
}

void addBackFaces(Mesh& mesh) {
  const Mesh front = mesh;
  mesh.positions.insert(mesh.positions.end(), front.positions.begin(), front.positions.end());
  mesh.uvs.insert(mesh.uvs.end(), front.uvs.begin(), front.uvs.end());
  mesh.colours.insert(mesh.colours.end(), front.colours.begin(), front.colours.end());
  for (const vec3& normal : front.normals) mesh.normals.push_back(-normal);
  for (size_t i = front.indices.size(); i-- > 0;) mesh.indices.push_back(front.indices[i] + front.positions.size());
}

std::vector<Piece> readPieces(const GltfReader& reader, Warnings& warnings) {
  const GltfScene scene = readGltfScene(reader);
  std::vector<Piece> pieces;
  std::map<Json, size_t> pieceOfMaterial;
  size_t triangles = 0;
  for (const auto& [node, json] : listPrimitives(reader, scene, warnings)) {
    const auto [known, isNew] = pieceOfMaterial.try_emplace(json->value("material", Json()), pieces.size());
    if (isNew) pieces.push_back({readPropMaterial(reader, *json)});
    Piece& piece = pieces[known->second];
    WantedAttributes wanted{{"POSITION", 3}, {"NORMAL", 3}, {"COLOR_0", 3}};
    for (const UvMapping& mapping : piece.material.mappings) wanted[uvName(mapping)] = 2;
    const GltfPrimitive primitive = readPosed(reader, scene, *node, *json, wanted);
    // A compressed mesh may hold more than its accessors state.
    triangles += primitive.corners.size() / 3;
    checkTriangleCount(triangles, reader.source());
    append(piece, primitive, reader);
  }
  std::erase_if(pieces, [](const Piece& piece) { return piece.mesh.indices.empty(); });
  if (pieces.empty())
    throw Error("{}: its scene has no triangles; export it with its meshes selected", reader.source());
  return pieces;
}

PropModel readProp(const GltfReader& reader, int textureSize, Warnings& warnings) {
  checkVersionAndExtensions(reader);
  PropModel prop{.model = {.name = std::filesystem::path(reader.source()).stem(), .kind = ModelKind::Prop}};
  PropTextures textures(reader, textureSize, prop.textures, warnings);
  std::vector<ModelPart>& parts = prop.model.levels.emplace_back().parts;
  size_t room = kMaxPropTriangles;
  for (auto& [source, mesh, layouts] : readPieces(reader, warnings)) {
    auto [material, layout] = textures.dress(source, std::move(layouts), mesh.indices);
    // A texture only ever repeats plainly, and the rasterizers hold a cutout's uvs as fractions.
    const bool folds = (material.surface == Surface::Leaf || layout.wraps != Wraps{}) && !fitInOnePicture(layout);
    mesh.uvs = std::move(layout.uvs);
    std::optional<Mesh> drawn = folds ? foldedIntoPicture(mesh, layout.wraps, room) : std::move(mesh);
    if (!drawn || drawn->triangleCount() > room) {
      throw Error("{}: cut at each repeat of its cutouts and mirrored maps, it has over {} triangles; repeat them less",
                  reader.source(), kMaxPropTriangles);
    }
    room -= drawn->triangleCount();
    if (folds) keepOffTheEdges(drawn->uvs, layout.wraps, 0.5F / static_cast<float>(textureSize));
    // A cutout is seen from both sides as it is.
    if (material.surface == Surface::Bark && source.doubleSided) addBackFaces(*drawn);
    parts.push_back({std::move(*drawn), static_cast<uint32_t>(prop.materials.size())});
    prop.materials.push_back(material);
  }
  return prop;
}

}  // namespace

PropModel readPropGltf(std::string_view bytes, const std::string& source, int textureSize,
                       const std::function<std::string(const std::string& relativePath)>& readBeside,
                       Warnings& warnings) {
  const bool binary = bytes.starts_with("glTF");
  if (!binary && !lowerCase(source).ends_with(".gltf") && !bytes.starts_with('{')) {
    throw Error("{}: it is not a glTF 2 file; export it as a .glb or a .gltf", source);
  }
  const GltfContents contents = readGltf(bytes, binary ? GltfContainer::Binary : GltfContainer::Text, source);
  const GltfReader reader(contents, source, readBeside, Maker::Anyone);
  try {
    return readProp(reader, textureSize, warnings);
  } catch (const Json::exception& fault) {
    reader.refuse(fault);
  }
}

}  // namespace sylva
