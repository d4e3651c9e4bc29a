// Files that include this one are written in what GLSL and C++ with glm have in common, so that the frame and the CPU
// use one definition. They have no swizzles, no out parameters, and an F on every float.
#ifndef SYLVA_SHADING_SHARED_H
#define SYLVA_SHADING_SHARED_H

#ifdef __cplusplus
#include <glm/exponential.hpp>
#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "core/vec.h"

#define SHARED inline
#define CONSTANT inline constexpr
#define BEGIN_SHARED namespace sylva::shading {
#define END_SHARED }

namespace sylva::shading {
using glm::abs, glm::acos, glm::atan, glm::clamp, glm::cos, glm::exp, glm::floor, glm::fract, glm::log2, glm::max;
using glm::mat2, glm::mat3, glm::mat4;
using glm::min, glm::mix, glm::pow, glm::sin, glm::smoothstep, glm::sqrt, glm::step;
using uint = uint32_t;
}  // namespace sylva::shading
#else
#define SHARED
#define CONSTANT const
#define BEGIN_SHARED
#define END_SHARED
const float kPi = 3.14159265F;

vec3 rotate(vec4 q, vec3 v) {
  vec3 t = 2.0F * cross(q.xyz, v);
  return v + q.w * t + cross(q.xyz, t);
}
#endif

BEGIN_SHARED

/// Steps of this, wrapped to 0..1, cover a square evenly: the R2 sequence (Roberts 2018).
CONSTANT vec2 kR2Step = vec2(0.7548777F, 0.5698403F);

SHARED vec3 unitOr(vec3 v, vec3 fallback) { return dot(v, v) > 1e-24F ? normalize(v) : fallback; }

SHARED float luminance(vec3 colour) { return dot(colour, vec3(0.2126F, 0.7152F, 0.0722F)); }

END_SHARED

#endif
