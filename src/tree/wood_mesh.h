#pragma once

#include "tree/detail.h"
#include "tree/wood.h"

namespace sylva {

/// Replaces `mesh` with a tube for each limb, closed at its tip. Returns how far that strays from full detail, in
/// metres.
float meshWood(const Wood& wood, const MeshDetail& detail, Mesh& mesh);

/// How many triangles `meshWood` gives.
size_t woodTriangleCount(const Wood& wood, const MeshDetail& detail);

}  // namespace sylva
