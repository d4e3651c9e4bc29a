#include "core/tangents.h"

#include <cmath>

namespace sylva {

using glm::dvec2, glm::dvec3;

vec3 unitNormal(const vec3& normal) {
  const float length = glm::length(normal);
  if (!std::isnormal(length)) return {0, 1, 0};
  return std::abs(length - 1) < 1e-5F ? normal : normal / length;
}

std::vector<vec4> tangentsOf(const Mesh& mesh) {
  // In double, since the squares of a very small or very large tree's edges do not fit a float.
  std::vector<dvec3> sums(mesh.positions.size(), dvec3(0));
  float handedness = 0;
  for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const uint32_t a = mesh.indices[i];
    const uint32_t b = mesh.indices[i + 1];
    const uint32_t c = mesh.indices[i + 2];
    const dvec2 uvB = mesh.uvs[b] - mesh.uvs[a];
    const dvec2 uvC = mesh.uvs[c] - mesh.uvs[a];
    const double uvArea = uvB.x * uvC.y - uvC.x * uvB.y;
    if (uvArea == 0) continue;
    if (handedness == 0) handedness = uvArea > 0 ? 1 : -1;
    const dvec3 toB = mesh.positions[b] - mesh.positions[a];
    const dvec3 toC = mesh.positions[c] - mesh.positions[a];
    for (const uint32_t corner : {a, b, c}) sums[corner] += (toB * uvC.y - toC * uvB.y) / uvArea;
  }

  std::vector<vec4> tangents(sums.size());
  for (size_t i = 0; i < sums.size(); ++i) {
    const dvec3 normal = glm::normalize(dvec3(unitNormal(mesh.normals[i])));
    dvec3 tangent = sums[i] - normal * glm::dot(normal, sums[i]);
    if (!(glm::length(tangent) > 1e-6 * glm::length(sums[i]))) {
      tangent = glm::cross(normal, std::abs(normal.y) < 0.9 ? dvec3(0, 1, 0) : dvec3(1, 0, 0));
    }
    tangents[i] = vec4(glm::normalize(tangent), handedness < 0 ? -1 : 1);
  }
  return tangents;
}

}  // namespace sylva
