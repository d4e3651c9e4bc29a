#pragma once

#include <vector>

#include "core/mesh.h"

namespace sylva {

/// `normal` at unit length, or straight up if it has no direction.
vec3 unitNormal(const vec3& normal);

/// For each vertex, the unit vector towards +U at right angles to its `unitNormal`. w is 1 if normal x tangent points
/// towards +V and -1 if away. The whole mesh takes w from its first triangle with an area, so it never changes within a
/// triangle, even where V turns back.
std::vector<vec4> tangentsOf(const Mesh& mesh);

}  // namespace sylva
