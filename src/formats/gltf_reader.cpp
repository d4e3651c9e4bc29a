#include "formats/gltf_reader.h"

#include <nlohmann/json.hpp>

#include <cmath>

#include "formats/picture.h"

namespace sylva {

void GltfReader::refuse(std::string_view fault) const {
  throw Error("{}: it is damaged, or another program has changed it ({}); export it again with `sylva tree`", source_,
              fault);
}

const Json& GltfReader::item(const char* list, const Json& index) const {
  const Json& items = root().at(list);
  if (!index.is_number_unsigned() || index >= items.size()) refuse(fmt::format("{} has no {:.20}", list, index.dump()));
  return items.at(index.get<size_t>());
}

size_t GltfReader::count(const Json& object, const char* key) const {
  const Json value = object.value(key, Json(0U));
  if (!value.is_number_unsigned() || value > kMaxGlbBytes) refuse(fmt::format("a {} is {:.20}", key, value.dump()));
  return value;
}

void GltfReader::spend(size_t bytes) const {
  spent_ += bytes;
  if (spent_ > kMaxGlbBytes) refuse("it unpacks to more than 4 GiB");
}

std::string_view GltfReader::view(const Json& index) const {
  const Json& view = item("bufferViews", index);
  const size_t offset = count(view, "byteOffset");
  const size_t length = count(view, "byteLength");
  if (count(view, "buffer") != 0 || offset + length > contents_.buffer.size()) {
    refuse(fmt::format("bufferViews.{} ends beyond the file", index.dump()));
  }
  return std::string_view(contents_.buffer).substr(offset, length);
}

std::string GltfReader::elements(const Json& index, size_t elementBytes) const {
  const Json& accessor = item("accessors", index);
  const std::string_view bytes = view(accessor.at("bufferView"));
  const size_t stride = std::max(count(item("bufferViews", accessor.at("bufferView")), "byteStride"), elementBytes);
  const size_t offset = count(accessor, "byteOffset");
  const size_t number = count(accessor, "count");
  if (accessor.contains("sparse")) refuse(fmt::format("accessors.{} is sparse", index.dump()));
  if (number == 0 || offset + (number - 1) * stride + elementBytes > bytes.size()) {
    refuse(fmt::format("accessors.{} does not fit its buffer view", index.dump()));
  }
  spend(number * elementBytes);
  std::string packed;
  packed.reserve(number * elementBytes);
  for (size_t i = 0; i < number; ++i) packed += bytes.substr(offset + i * stride, elementBytes);
  return packed;
}

std::string GltfReader::floats(const Json& index, int length) const {
  const Json& accessor = item("accessors", index);
  if (accessor.at("componentType") != kGltfFloat || accessor.at("type") != fmt::format("VEC{}", length)) {
    refuse(fmt::format("accessors.{} is not a VEC{} of floats", index.dump(), length));
  }
  std::string bytes = elements(index, length * sizeof(float));
  for (size_t at = 0; at < bytes.size(); at += sizeof(float)) {
    float value = 0;
    std::memcpy(&value, &bytes[at], sizeof value);
    if (!std::isfinite(value)) refuse(fmt::format("accessors.{} holds {}", index.dump(), value));
  }
  return bytes;
}

std::vector<uint32_t> GltfReader::indices(const Json& accessor, size_t vertexCount) const {
  const Json& type = item("accessors", accessor).at("componentType");
  if (type != kGltfUnsignedShort && type != kGltfUnsignedInt) {
    refuse(fmt::format("accessors.{} does not hold indices of 16 or 32 bits", accessor.dump()));
  }
  const size_t width = type == kGltfUnsignedInt ? 4 : 2;
  const std::string bytes = elements(accessor, width);
  std::vector<uint32_t> values(bytes.size() / width);
  for (size_t i = 0; i < values.size(); ++i) std::memcpy(&values[i], &bytes[i * width], width);
  if (values.size() % 3 != 0 || std::ranges::max(values) >= vertexCount) {
    refuse(fmt::format("accessors.{} does not make triangles of its {} vertices", accessor.dump(), vertexCount));
  }
  return values;
}

Image<Rgba8> GltfReader::image(const Json& index) const {
  Image<Rgba8> picture =
      decodePicture(view(item("images", index).at("bufferView")), fmt::format("{}: images.{}", source_, index.dump()));
  spend(picture.pixels.size() * sizeof(Rgba8));
  return picture;
}

}  // namespace sylva
