#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <numbers>

namespace sylva {

using glm::ivec2, glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;

inline constexpr float kPi = std::numbers::pi_v<float>;

constexpr float toRadians(float degrees) { return degrees * (kPi / 180); }

/// Rotates `v` by the unit quaternion `q`, stored as (x, y, z, w).
inline vec3 rotate(const vec4& q, const vec3& v) {
  const vec3 t = 2.0F * glm::cross(vec3(q), v);
  return v + q.w * t + glm::cross(vec3(q), t);
}

}  // namespace sylva
