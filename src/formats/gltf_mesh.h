#pragma once

#include "core/mesh.h"
#include "formats/gltf_document.h"

namespace sylva {

struct PrimitiveExport {
  /// The file's index.
  size_t material = 0;
  /// glTF shades a mesh flat when it has none.
  bool normals = true;
  /// Gives each face a reversed one.
  bool doubled = false;
};

/// Stores a mesh's streams, with its wind if it sways, and returns the primitive that uses them.
Json primitiveOf(GltfDocument& document, const Mesh& mesh, const PrimitiveExport& how);

}  // namespace sylva
