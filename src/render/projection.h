#pragma once

#include <array>

#include "render/layout.h"

namespace sylva::render {

/// Sets the matrix and the planes from the functions that give a point's clip x, y, z and w.
inline void project(shading::View& view, const vec4& x, const vec4& y, const vec4& z, const vec4& w,
                    const vec4& lastPlane) {
  view.toClip = transpose(glm::mat4(x, y, z, w));
  const std::array planes{w + x, w - x, w + y, w - y, lastPlane};
  for (size_t i = 0; i < planes.size(); ++i) view.planes[i] = planes[i] / length(vec3(planes[i]));
}

}  // namespace sylva::render
