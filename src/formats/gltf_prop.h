#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/error.h"
#include "foliage/prop_model.h"

namespace sylva {

/// Before back faces are added.
inline constexpr size_t kMaxPropTriangles = 2'000'000;

/// The default scene of a .glb or .gltf file as one level, with a part for each material and the file's own origin.
/// Textures are `textureSize` square; a material with no maps has its tint alone. `readBeside` gives the files that it
/// refers to, by decoded relative paths that may hold "..". Messages begin with `source`.
PropModel readPropGltf(std::string_view bytes, const std::string& source, int textureSize,
                       const std::function<std::string(const std::string& relativePath)>& readBeside,
                       Warnings& warnings);

}  // namespace sylva
