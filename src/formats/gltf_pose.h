#pragma once

#include <glm/mat4x4.hpp>

#include "formats/gltf_primitive.h"

namespace sylva {

/// The nodes of the default scene, parents first, and their transforms to its space.
struct GltfScene {
  std::vector<const Json*> nodes;
  std::map<const Json*, glm::dmat4> transforms;
};

GltfScene readGltfScene(const GltfReader& reader);

/// Reads a primitive of a node's mesh in the shape that the file shows it: morphed, skinned and placed.
GltfPrimitive readPosed(const GltfReader& reader, const GltfScene& scene, const Json& node, const Json& primitive,
                        WantedAttributes wanted);

}  // namespace sylva
