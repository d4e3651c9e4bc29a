#include "formats/gltf_reader.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>
#include <limits>

#include "formats/picture.h"

namespace sylva {
namespace {

/// A % that starts no escape stays, since some exporters write names as they are.
std::string percentDecoded(std::string_view uri) {
  std::string text;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = 0;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
    text += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return text;
}

std::vector<uint32_t> widened(const std::string& bytes, size_t width) {
  std::vector<uint32_t> values(bytes.size() / width);
  for (size_t i = 0; i < values.size(); ++i) std::memcpy(&values[i], &bytes[i * width], width);
  return values;
}

template <typename Component>
float componentAt(const char* bytes, bool normalized) {
  Component value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!normalized || std::is_floating_point_v<Component>) return static_cast<float>(value);
  return std::max(static_cast<float>(value) / static_cast<float>(std::numeric_limits<Component>::max()), -1.0F);
}

}  // namespace

void GltfReader::refuse(std::string_view fault) const {
  if (maker_ == Maker::Anyone) throw Error("{}: it is damaged ({}); copy or export it again", source_, fault);
  throw Error("{}: it is damaged, or another program has changed it ({}); export it again with `sylva tree`", source_,
              fault);
}

void GltfReader::refuse(const std::exception& fault) const {
  const std::string_view text = fault.what();
  refuse(text.substr(text.find(' ') + 1));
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

std::string GltfReader::bytesOfUri(const std::string& uri) const {
  if (uri.starts_with("data:")) return bytesOfDataUri(uri);
  if (!readBeside_) refuse("it refers to another file");
  std::string path = percentDecoded(uri);
  std::ranges::replace(path, '\\', '/');
  if (path.empty() || path.find('\0') != std::string::npos) refuse("a uri names no file");
  if (path.starts_with('/') || path.find(':') < path.find('/')) {
    throw Error(
        "{}: it refers to \"{:.200}\", and only relative paths are followed; put that file beside it, or export a .glb",
        source_, uri);
  }
  return readBeside_(path);
}

std::string_view GltfReader::buffer(size_t index) const {
  if (index == 0 && !contents_.buffer.empty()) return contents_.buffer;
  if (!buffers_.contains(index)) {
    const Json& buffer = item("buffers", index);
    if (!buffer.contains("uri")) refuse(fmt::format("buffers.{} is missing", index));
    spend((buffers_[index] = bytesOfUri(buffer.at("uri"))).size());
  }
  return buffers_[index];
}

std::string_view GltfReader::view(const Json& index) const {
  const Json& view = item("bufferViews", index);
  const size_t offset = count(view, "byteOffset");
  const size_t length = count(view, "byteLength");
  const std::string_view bytes = buffer(count(view, "buffer"));
  if (offset + length > bytes.size()) refuse(fmt::format("bufferViews.{} ends beyond the file", index.dump()));
  return bytes.substr(offset, length);
}

std::string GltfReader::gathered(const Json& place, size_t number, size_t elementBytes, const Json& index) const {
  const std::string_view bytes = view(place.at("bufferView"));
  const size_t stride = std::max(count(item("bufferViews", place.at("bufferView")), "byteStride"), elementBytes);
  const size_t offset = count(place, "byteOffset");
  if (number == 0 || offset + (number - 1) * stride + elementBytes > bytes.size()) {
    refuse(fmt::format("accessors.{} does not fit its buffer view", index.dump()));
  }
  spend(number * elementBytes);
  std::string packed;
  packed.reserve(number * elementBytes);
  for (size_t i = 0; i < number; ++i) packed += bytes.substr(offset + i * stride, elementBytes);
  return packed;
}

size_t GltfReader::indexBytes(const Json& holder, const Json& index) const {
  const Json& type = holder.at("componentType");
  if (holder.value("type", "SCALAR") != "SCALAR" ||
      (type != kGltfUnsignedByte && type != kGltfUnsignedShort && type != kGltfUnsignedInt)) {
    refuse(fmt::format("the indices of accessors.{} are not unsigned integers", index.dump()));
  }
  return type == kGltfUnsignedInt ? 4 : type == kGltfUnsignedShort ? 2 : 1;
}

std::string GltfReader::elements(const Json& index, size_t elementBytes) const {
  const Json& accessor = item("accessors", index);
  const size_t number = count(accessor, "count");
  std::string packed;
  if (accessor.contains("bufferView")) {
    packed = gathered(accessor, number, elementBytes, index);
  } else {
    constexpr size_t kMostZeros = size_t{1} << 23;
    if (number == 0 || number > kMostZeros) refuse(fmt::format("accessors.{} has no buffer view", index.dump()));
    spend(number * elementBytes);
    packed.resize(number * elementBytes);
  }
  if (!accessor.contains("sparse")) return packed;

  const Json& sparse = accessor.at("sparse");
  const size_t changes = count(sparse, "count");
  const size_t width = indexBytes(sparse.at("indices"), index);
  const std::vector<uint32_t> places = widened(gathered(sparse.at("indices"), changes, width, index), width);
  const std::string values = gathered(sparse.at("values"), changes, elementBytes, index);
  for (size_t i = 0; i < changes; ++i) {
    if (places[i] >= number) refuse(fmt::format("accessors.{} has a sparse index beyond its end", index.dump()));
    values.copy(&packed[places[i] * elementBytes], elementBytes, i * elementBytes);
  }
  return packed;
}

std::string GltfReader::floats(const Json& index, int length) const {
  const Json& accessor = item("accessors", index);
  const std::string type = length == 16 ? "MAT4" : fmt::format("VEC{}", length);
  if (accessor.at("componentType") != kGltfFloat || accessor.at("type") != type) {
    refuse(fmt::format("accessors.{} is not a {} of floats", index.dump(), type));
  }
  std::string bytes = elements(index, length * sizeof(float));
  for (size_t at = 0; at < bytes.size(); at += sizeof(float)) {
    float value = 0;
    std::memcpy(&value, &bytes[at], sizeof value);
    if (!std::isfinite(value)) refuse(fmt::format("accessors.{} holds {}", index.dump(), value));
  }
  return bytes;
}

std::vector<vec4> GltfReader::vectors(const Json& index, int length) const {
  struct Kind {
    int code;
    size_t bytes;
    float (*read)(const char*, bool);
  };
  static constexpr std::array<Kind, 6> kKinds{{{kGltfByte, 1, componentAt<int8_t>},
                                               {kGltfUnsignedByte, 1, componentAt<uint8_t>},
                                               {kGltfShort, 2, componentAt<int16_t>},
                                               {kGltfUnsignedShort, 2, componentAt<uint16_t>},
                                               {kGltfUnsignedInt, 4, componentAt<uint32_t>},
                                               {kGltfFloat, 4, componentAt<float>}}};
  const Json& accessor = item("accessors", index);
  const auto* kind = std::ranges::find(kKinds, count(accessor, "componentType"),
                                       [](const Kind& k) { return static_cast<size_t>(k.code); });
  int stored = length;
  while (stored <= 4 && accessor.at("type") != fmt::format("VEC{}", stored)) ++stored;
  if (kind == kKinds.end() || stored > 4)
    refuse(fmt::format("accessors.{} is not a VEC{} of numbers", index.dump(), length));
  const bool normalized = accessor.value("normalized", false);
  const std::string bytes = elements(index, stored * kind->bytes);
  const size_t number = bytes.size() / stored / kind->bytes;
  spend(number * sizeof(vec4));
  std::vector<vec4> values(number, vec4(0));
  for (size_t i = 0; i < number; ++i) {
    for (int axis = 0; axis < length; ++axis) {
      values[i][axis] = kind->read(&bytes[(i * stored + axis) * kind->bytes], normalized);
      if (!std::isfinite(values[i][axis])) refuse(fmt::format("accessors.{} holds {}", index.dump(), values[i][axis]));
    }
  }
  return values;
}

std::vector<glm::mat4> GltfReader::matrices(const Json& index) const {
  const std::string bytes = floats(index, 16);
  std::vector<glm::mat4> values(bytes.size() / sizeof(glm::mat4));
  std::memcpy(&values[0][0][0], bytes.data(), bytes.size());
  return values;
}

std::vector<uint32_t> GltfReader::integers(const Json& index) const {
  const size_t width = indexBytes(item("accessors", index), index);
  return widened(elements(index, width), width);
}

std::vector<uint32_t> GltfReader::indices(const Json& accessor, size_t vertexCount) const {
  std::vector<uint32_t> values = integers(accessor);
  if (values.size() % 3 != 0 || std::ranges::max(values) >= vertexCount) {
    refuse(fmt::format("accessors.{} does not make triangles of its {} vertices", accessor.dump(), vertexCount));
  }
  return values;
}

Image<Rgba8> GltfReader::image(const Json& index) const {
  const Json& image = item("images", index);
  const std::string bytes =
      image.contains("uri") ? bytesOfUri(image.at("uri")) : std::string(view(image.at("bufferView")));
  const std::string name = fmt::format("{}: images.{}", source_, index.dump());
  Image<Rgba8> picture = bytes.starts_with("RIFF") ? decodeWebp(bytes, name) : decodePicture(bytes, name);
  spend(picture.pixels.size() * sizeof(Rgba8));
  return picture;
}

}  // namespace sylva
