#pragma once

#include <cstring>
#include <vector>

#include "core/image.h"
#include "formats/gltf_document.h"

namespace sylva {

/// Reads the parts of a glTF file, trusting none of its numbers. A fault is an Error that begins with `source`; JSON of
/// the wrong shape throws the JSON library's own exception.
class GltfReader {
 public:
  GltfReader(const GltfContents& contents, std::string_view source) : contents_(contents), source_(source) {}

  [[nodiscard]] const Json& root() const { return *contents_.root; }
  [[nodiscard]] std::string_view source() const { return source_; }

  /// An element of the top-level list of that name.
  [[nodiscard]] const Json& item(const char* list, const Json& index) const;

  /// An accessor of finite floats.
  template <int Length>
  [[nodiscard]] std::vector<glm::vec<Length, float>> attribute(const Json& accessor) const {
    const std::string bytes = floats(accessor, Length);
    std::vector<glm::vec<Length, float>> values(bytes.size() / sizeof(float) / Length);
    std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }

  /// Whole triangles, whose corners are all below `vertexCount`.
  [[nodiscard]] std::vector<uint32_t> indices(const Json& accessor, size_t vertexCount) const;

  [[nodiscard]] Image<Rgba8> image(const Json& index) const;

  [[noreturn]] void refuse(std::string_view fault) const;

 private:
  [[nodiscard]] size_t count(const Json& object, const char* key) const;
  [[nodiscard]] std::string_view view(const Json& index) const;
  /// An accessor's elements, with no gaps between them. There is at least one.
  [[nodiscard]] std::string elements(const Json& index, size_t elementBytes) const;
  [[nodiscard]] std::string floats(const Json& index, int length) const;
  /// Bounds the memory that a small file can claim by using its parts over and over.
  void spend(size_t bytes) const;

  const GltfContents& contents_;
  std::string_view source_;
  mutable size_t spent_ = 0;
};

}  // namespace sylva
