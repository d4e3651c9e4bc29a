#include "studio/view/orbit.h"

#include <algorithm>
#include <cmath>

namespace sylva::studio {
namespace {

constexpr float kFov = 35;
constexpr float kDegreesPerHeight = 220;
constexpr float kLowestEye = 0.15F;

float halfHeightAtOneMetre() { return std::tan(toRadians(kFov / 2)); }

}  // namespace

void Orbit::frame(const Extent& extent, float aspect) {
  const vec3 reach = glm::max(-extent.low, extent.high);
  const float radius = std::max(reach.x, reach.z);
  pivot_ = {0, std::max(extent.high.y, 0.1F) / 2, 0};
  distance_ = std::max(1.14F * std::max(pivot_.y, radius / aspect) / halfHeightAtOneMetre() + 0.25F * radius, 0.5F);
}

void Orbit::turn(vec2 drag) {
  bearing_ = std::fmod(bearing_ + kDegreesPerHeight * drag.x, 360.0F);
  elevation_ = std::clamp(elevation_ + kDegreesPerHeight * drag.y, -60.0F, 89.0F);
}

void Orbit::pan(vec2 drag) {
  pivot_ +=
      axesOf(-directionOf(bearing_, elevation_)) * vec3(-drag.x, drag.y, 0) * (2 * distance_ * halfHeightAtOneMetre());
  pivot_.y = std::max(pivot_.y, 0.0F);
}

void Orbit::zoom(float steps) { distance_ = std::clamp(distance_ * std::exp2(-0.2F * steps), 0.2F, 1500.0F); }

Camera Orbit::camera() const {
  vec3 eye = pivot_ + directionOf(bearing_, elevation_) * distance_;
  eye.y = std::max(eye.y, kLowestEye);
  return {eye, pivot_, kFov};
}

}  // namespace sylva::studio
