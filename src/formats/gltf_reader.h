#pragma once

#include <glm/mat4x4.hpp>

#include <cstring>
#include <functional>
#include <map>
#include <vector>

#include "core/image.h"
#include "formats/gltf_document.h"

namespace sylva {

/// Gives the bytes of a file, by its path from the folder of the one being read.
using ReadBeside = std::function<std::string(const std::string& relativePath)>;

/// Who is taken to have written a file, which decides the advice that its faults get.
enum class Maker { Sylva, Anyone };

/// Reads the parts of a glTF file, trusting none of its numbers. A fault is an Error that begins with `source`; JSON of
/// the wrong shape throws the JSON library's own exception.
class GltfReader {
 public:
  /// Without `readBeside`, all the file's parts must be inside it.
  GltfReader(const GltfContents& contents, std::string_view source, ReadBeside readBeside, Maker maker)
      : contents_(contents), source_(source), readBeside_(std::move(readBeside)), maker_(maker) {}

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

  /// An accessor of any numeric type with `length` components or more, as finite floats. The rest of each vec4 is 0.
  [[nodiscard]] std::vector<vec4> vectors(const Json& index, int length) const;

  [[nodiscard]] std::vector<glm::mat4> matrices(const Json& index) const;

  /// An accessor of unsigned integers.
  [[nodiscard]] std::vector<uint32_t> integers(const Json& index) const;

  /// Whole triangles, whose corners are all below `vertexCount`.
  [[nodiscard]] std::vector<uint32_t> indices(const Json& accessor, size_t vertexCount) const;

  [[nodiscard]] Image<Rgba8> image(const Json& index) const;

  [[noreturn]] void refuse(std::string_view fault) const;
  /// For an exception of the JSON library.
  [[noreturn]] void refuse(const std::exception& fault) const;

  /// A size or an offset; 0 if it is absent.
  [[nodiscard]] size_t count(const Json& object, const char* key) const;
  [[nodiscard]] std::string_view view(const Json& index) const;
  /// Bounds the memory that a small file can claim by using its parts over and over.
  void spend(size_t bytes) const;

 private:
  [[nodiscard]] std::string bytesOfUri(const std::string& uri) const;
  [[nodiscard]] std::string_view buffer(size_t index) const;
  /// `number` elements of the buffer view that `place` names, for accessor `index`.
  [[nodiscard]] std::string gathered(const Json& place, size_t number, size_t elementBytes, const Json& index) const;
  [[nodiscard]] size_t indexBytes(const Json& holder, const Json& index) const;
  /// An accessor's elements, with no gaps between them. There is at least one.
  [[nodiscard]] std::string elements(const Json& index, size_t elementBytes) const;
  [[nodiscard]] std::string floats(const Json& index, int length) const;

  const GltfContents& contents_;
  std::string_view source_;
  ReadBeside readBeside_;
  Maker maker_;
  mutable std::map<size_t, std::string> buffers_;
  mutable size_t spent_ = 0;
};

}  // namespace sylva
