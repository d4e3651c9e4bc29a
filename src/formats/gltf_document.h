#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/vec.h"
#include "formats/image_store.h"
#include "json/json.h"

namespace sylva {

enum class GltfContainer {
  Binary,  ///< .glb
  Text,    ///< .gltf, with its buffer inside it as base64
};

/// A .glb states its length in 32 bits. A .gltf must be parsed whole, so its limit is lower.
inline constexpr size_t kMaxGlbBytes = 0xffffffff;
inline constexpr size_t kMaxGltfTextBytes = size_t{512} << 20;

inline constexpr int kGltfByte = 5120;
inline constexpr int kGltfUnsignedByte = 5121;
inline constexpr int kGltfShort = 5122;
inline constexpr int kGltfUnsignedShort = 5123;
inline constexpr int kGltfUnsignedInt = 5125;
inline constexpr int kGltfFloat = 5126;

/// Builds a glTF 2.0 file with one buffer. Each `add` returns the index of what it added. No span may be empty.
class GltfDocument {
 public:
  explicit GltfDocument(ImageStore images = {});
  ~GltfDocument();

  [[nodiscard]] Json& root() { return *root_; }

  /// Appends to the top-level list of that name: "nodes", "meshes", "materials".
  size_t add(const char* list, Json item);

  /// Lists an extension that readers may ignore.
  void useExtension(const char* name);

  /// Accessors. That of positions has the bounds that glTF asks for; indices have 16 bits where they can.
  size_t addPositions(std::span<const vec3> positions);
  size_t addIndices(std::span<const uint32_t> indices);
  template <int Length>
  size_t addAttribute(std::span<const glm::vec<Length, float>> values) {
    return addFloats(std::as_bytes(values), Length);
  }

  [[nodiscard]] const ImageStore& images() const { return images_; }
  /// The same bytes twice are one image. It is embedded unless it has a `map` and the store shares them.
  size_t addImage(std::string_view name, std::string_view png, std::string_view map = {});

  /// The file's bytes. Throws an Error that begins with `destination` if they pass the container's limit.
  [[nodiscard]] std::string finish(GltfContainer container, std::string_view destination);

 private:
  size_t addFloats(std::span<const std::byte> bytes, int length);
  size_t addView(std::span<const std::byte> bytes, int target = 0);

  ImageStore images_;
  std::unique_ptr<Json> root_;
  std::string buffer_;
};

struct GltfContents {
  std::shared_ptr<const Json> root;
  /// As much of the first buffer as is inside the file.
  std::string buffer;
};

/// As far as its first character that is not base64.
std::string bytesOfDataUri(std::string_view uri);

/// Splits a .glb or .gltf file. Errors begin with `source`.
GltfContents readGltf(std::string_view bytes, GltfContainer container, std::string_view source);

}  // namespace sylva
