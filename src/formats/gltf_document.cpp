#include "formats/gltf_document.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace sylva {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF is little-endian, and arrays are copied as they are");

constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;

/// What precedes the JSON of a .glb: the file's header, then its first chunk's.
struct GlbStart {
  uint32_t magic = 0x46546c67;  // "glTF"
  uint32_t version = 2;
  uint32_t fileBytes = 0;
  uint32_t jsonBytes = 0;
  uint32_t jsonType = 0x4e4f534a;  // "JSON"
};

struct BinaryChunkStart {
  uint32_t bytes = 0;
  uint32_t type = 0x004e4942;  // "BIN"
};

template <typename Value>
std::string_view bytesOf(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

void padToFour(std::string& bytes, char filler) { bytes.append(-bytes.size() % 4, filler); }

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string dataUri(std::string_view bytes) {
  std::string uri = "data:application/octet-stream;base64,";
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - at);
    uint32_t group = 0;
    for (size_t i = 0; i < count; ++i) group |= uint32_t{static_cast<uint8_t>(bytes[at + i])} << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i) uri += i <= count ? kDigits[(group >> (18 - 6 * i)) & 63U] : '=';
  }
  return uri;
}

}  // namespace

std::string bytesOfDataUri(std::string_view uri) {
  constexpr std::string_view kStart = ";base64,";
  const size_t start = uri.find(kStart);
  if (start == std::string_view::npos) return {};
  std::string bytes;
  uint32_t group = 0;
  int bits = 0;
  for (const char digit : uri.substr(start + kStart.size())) {
    const size_t value = kDigits.find(digit);
    if (value == std::string_view::npos) break;
    group = group << 6U | value;
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(group >> bits);
  }
  return bytes;
}

GltfDocument::GltfDocument(ImageStore images) : images_(std::move(images)), root_(std::make_unique<Json>()) {
  root()["asset"]["version"] = "2.0";
}

GltfDocument::~GltfDocument() = default;

size_t GltfDocument::add(const char* list, Json item) {
  Json& items = root()[list];
  items.push_back(std::move(item));
  return items.size() - 1;
}

void GltfDocument::useExtension(const char* name) {
  Json& used = root()["extensionsUsed"];
  if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
}

size_t GltfDocument::addPositions(std::span<const vec3> positions) {
  vec3 low = positions.front();
  vec3 high = low;
  for (const vec3& position : positions) {
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  const size_t accessor = addAttribute(positions);
  root()["accessors"][accessor]["min"] = {low.x, low.y, low.z};
  root()["accessors"][accessor]["max"] = {high.x, high.y, high.z};
  return accessor;
}

size_t GltfDocument::addIndices(std::span<const uint32_t> indices) {
  // 65535 would mean "restart the strip".
  const bool wide = std::ranges::max(indices) >= 0xffff;
  const std::vector<uint16_t> narrow(indices.begin(), wide ? indices.begin() : indices.end());
  const size_t view = addView(wide ? std::as_bytes(indices) : std::as_bytes(std::span(narrow)), kIndexBuffer);
  return add("accessors", {{"bufferView", view},
                           {"componentType", wide ? kGltfUnsignedInt : kGltfUnsignedShort},
                           {"count", indices.size()},
                           {"type", "SCALAR"}});
}

size_t GltfDocument::addImage(std::string_view name, std::string_view png, std::string_view map) {
  if (images_.share && !map.empty()) return add("images", {{"name", name}, {"uri", images_.share(map, png)}});
  for (size_t i = 0; root().contains("images") && i < root()["images"].size(); ++i) {
    if (root()["images"][i].contains("uri")) continue;
    const Json& view = root()["bufferViews"][root()["images"][i]["bufferView"].get<size_t>()];
    if (std::string_view(buffer_).substr(view["byteOffset"], view["byteLength"]) == png) return i;
  }
  return add("images",
             {{"name", name}, {"mimeType", "image/png"}, {"bufferView", addView(std::as_bytes(std::span(png)))}});
}

size_t GltfDocument::addFloats(std::span<const std::byte> bytes, int length) {
  return add("accessors", {{"bufferView", addView(bytes, kVertexBuffer)},
                           {"componentType", kGltfFloat},
                           {"count", bytes.size() / sizeof(float) / length},
                           {"type", fmt::format("VEC{}", length)}});
}

size_t GltfDocument::addView(std::span<const std::byte> bytes, int target) {
  Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  if (target != 0) view["target"] = target;
  buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  padToFour(buffer_, '\0');
  return add("bufferViews", std::move(view));
}

std::string GltfDocument::finish(GltfContainer container, std::string_view destination) {
  if (!buffer_.empty()) root()["buffers"][0]["byteLength"] = buffer_.size();
  if (container == GltfContainer::Text) {
    if (buffer_.size() / 3 * 4 + formatJson(root()).size() + 100 > kMaxGltfTextBytes) {
      throw Error("{}: a .gltf may be at most {} MiB; write a .glb", destination, kMaxGltfTextBytes >> 20);
    }
    if (!buffer_.empty()) root()["buffers"][0]["uri"] = dataUri(buffer_);
    return formatJson(root());
  }

  std::string json = root().dump(-1, ' ', false, Json::error_handler_t::replace);
  padToFour(json, ' ');
  const size_t size =
      sizeof(GlbStart) + json.size() + (buffer_.empty() ? 0 : sizeof(BinaryChunkStart) + buffer_.size());
  if (size > kMaxGlbBytes) throw Error("{}: a .glb may be at most 4 GiB; write one level to a file", destination);
  std::string file;
  file.reserve(size);
  file += bytesOf(GlbStart{.fileBytes = static_cast<uint32_t>(size), .jsonBytes = static_cast<uint32_t>(json.size())});
  file += json;
  if (!buffer_.empty()) file += bytesOf(BinaryChunkStart{.bytes = static_cast<uint32_t>(buffer_.size())});
  file += buffer_;
  return file;
}

GltfContents readGltf(std::string_view bytes, GltfContainer container, std::string_view source) {
  GltfContents contents;
  if (container == GltfContainer::Text) {
    Json root = parseJson(bytes, source, kMaxGltfTextBytes);
    const Json::json_pointer uri("/buffers/0/uri");
    if (root.contains(uri) && root[uri].is_string())
      contents.buffer = bytesOfDataUri(root[uri].get_ref<std::string&>());
    contents.root = std::make_shared<Json>(std::move(root));
    return contents;
  }
  const GlbStart expected;
  GlbStart start{.magic = 0};
  if (bytes.size() >= sizeof start) std::memcpy(&start, bytes.data(), sizeof start);
  if (start.magic != expected.magic || start.version != expected.version || start.jsonType != expected.jsonType) {
    throw Error("{}: it is not a binary glTF 2 file; if it is text, name it .gltf or .json", source);
  }
  bytes.remove_prefix(sizeof start);
  if (start.jsonBytes > bytes.size()) throw Error("{}: the file is cut short; copy or export it again", source);
  contents.root = std::make_shared<Json>(parseJson(bytes.substr(0, start.jsonBytes), source));
  contents.buffer = bytes.substr(std::min(start.jsonBytes + sizeof(BinaryChunkStart), bytes.size()));
  return contents;
}

}  // namespace sylva
