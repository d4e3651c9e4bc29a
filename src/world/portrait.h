#pragma once

#include "world/scene.h"

namespace sylva {

/// One tree, as its options give it and at its own scale, on a flat lawn in still air. The scene's `camera` frames the
/// whole tree in a picture whose width over its height is `aspect`. Messages about the tree begin with `source`.
Scene portraitScene(const TreeOptions& options, float aspect = 1, const std::string& source = "tree");

}  // namespace sylva
