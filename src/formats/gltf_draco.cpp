#include <draco/compression/decode.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "formats/gltf_primitive.h"

namespace sylva {
namespace {

std::unique_ptr<draco::Mesh> decodeMesh(const GltfReader& reader, std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  std::string fault = "it claims too much memory";
  try {
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (decoded.ok()) return std::move(decoded).value();
    fault = decoded.status().error_msg_string();
  } catch (const std::exception& failure) {
    fault += fmt::format(": {}", failure.what());
  }
  reader.refuse("a Draco mesh cannot be decoded: " + fault);
}

}  // namespace

GltfPrimitive decodeDraco(const GltfReader& reader, const Json& primitive, const WantedAttributes& wanted) {
  const Json& extension = primitive.at("extensions").at(kDracoExtension);
  const std::unique_ptr<draco::Mesh> mesh = decodeMesh(reader, reader.view(extension.at("bufferView")));
  GltfPrimitive result;
  reader.spend(size_t{mesh->num_faces()} * 3 * sizeof(uint32_t));
  for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(face)) result.corners.push_back(corner.value());
  }
  for (const auto& [name, length] : wanted) {
    if (!extension.at("attributes").contains(name)) continue;
    const int id = mesh->GetAttributeIdByUniqueId(reader.count(extension.at("attributes"), name.c_str()));
    if (id < 0) reader.refuse(fmt::format("a Draco mesh lacks its {}", name));
    draco::PointAttribute& attribute = *mesh->attribute(id);
    attribute.set_normalized(reader.item("accessors", primitive.at("attributes").at(name)).value("normalized", false));
    reader.spend(mesh->num_points() * sizeof(vec4));
    std::vector<vec4>& values = result.attributes[name];
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
      const draco::AttributeValueIndex at = attribute.mapped_index(point);
      std::array<float, 4> value{};
      if (at.value() >= attribute.size() || !attribute.ConvertValue(at, static_cast<int8_t>(length), value.data()) ||
          !std::isfinite(value[0] + value[1] + value[2])) {
        reader.refuse(fmt::format("a Draco mesh's {} does not hold numbers", name));
      }
      values.emplace_back(value[0], value[1], value[2], value[3]);
    }
  }
  return result;
}

}  // namespace sylva
