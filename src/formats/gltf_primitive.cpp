#include "formats/gltf_primitive.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace sylva {
namespace {

constexpr size_t kTriangles = 4;
constexpr size_t kStrip = 5;
constexpr size_t kFan = 6;

size_t modeOf(const GltfReader& reader, const Json& primitive) {
  const size_t mode = primitive.contains("mode") ? reader.count(primitive, "mode") : kTriangles;
  if (mode > kFan) reader.refuse(fmt::format("a primitive's mode is {}", mode));
  return mode;
}

std::vector<uint32_t> asTriangles(std::vector<uint32_t> indices, size_t mode) {
  if (mode == kTriangles) return indices;
  std::vector<uint32_t> corners;
  for (size_t i = 0; i + 2 < indices.size(); ++i) {
    const size_t turn = mode == kStrip ? i % 2 : 0;
    corners.insert(corners.end(), {indices[mode == kFan ? 0 : i], indices[i + 1 + turn], indices[i + 2 - turn]});
  }
  return corners;
}

}  // namespace

size_t statedTriangles(const GltfReader& reader, const Json& primitive) {
  const size_t mode = modeOf(reader, primitive);
  if (mode < kTriangles || !primitive.at("attributes").contains("POSITION")) return 0;
  const Json& index =
      primitive.contains("indices") ? primitive.at("indices") : primitive.at("attributes").at("POSITION");
  const size_t count = reader.count(reader.item("accessors", index), "count");
  return mode == kTriangles ? count / 3 : std::max<size_t>(count, 2) - 2;
}

GltfPrimitive readPrimitive(const GltfReader& reader, const Json& primitive, const WantedAttributes& wanted) {
  const bool compressed = primitive.contains("extensions") && primitive.at("extensions").contains(kDracoExtension);
  GltfPrimitive result = compressed ? decodeDraco(reader, primitive, wanted) : GltfPrimitive();
  const Json& attributes = primitive.at("attributes");
  for (const auto& [name, length] : wanted) {
    if (attributes.contains(name) && !result.attributes.contains(name))
      result.attributes[name] = reader.vectors(attributes.at(name), length);
  }
  const size_t vertices = result.attributes["POSITION"].size();
  for (const auto& [name, values] : result.attributes) {
    if (values.size() != vertices) reader.refuse(fmt::format("a {} has not as many values as its POSITION", name));
  }
  if (!compressed) {
    std::vector<uint32_t> indices(vertices);
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.contains("indices")) indices = reader.integers(primitive.at("indices"));
    result.corners = asTriangles(std::move(indices), modeOf(reader, primitive));
  }
  if (result.corners.empty() || result.corners.size() % 3 != 0 || std::ranges::max(result.corners) >= vertices) {
    reader.refuse(fmt::format("a primitive's indices do not make triangles of its {} vertices", vertices));
  }
  return result;
}

}  // namespace sylva
