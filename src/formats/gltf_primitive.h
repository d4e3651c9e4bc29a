#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/gltf_reader.h"

namespace sylva {

inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";

/// A primitive's data as it is stored.
struct GltfPrimitive {
  /// Those of the wanted attributes that it has, by name.
  std::map<std::string, std::vector<vec4>> attributes;
  /// Three for each triangle.
  std::vector<uint32_t> corners;
};

/// Attributes' names, each with how many components are needed.
using WantedAttributes = std::map<std::string, int>;

/// How many triangles the primitive says it has, with nothing unpacked. Points and lines have none.
size_t statedTriangles(const GltfReader& reader, const Json& primitive);

/// Unpacks triangles, a strip or a fan, compressed or not. `wanted` must hold POSITION. All the attributes have one
/// length, and the corners are below it.
GltfPrimitive readPrimitive(const GltfReader& reader, const Json& primitive, const WantedAttributes& wanted);

/// Decodes a primitive that has `kDracoExtension`.
GltfPrimitive decodeDraco(const GltfReader& reader, const Json& primitive, const WantedAttributes& wanted);

}  // namespace sylva
