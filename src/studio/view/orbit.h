#pragma once

#include "core/triangle_tree.h"
#include "world/settings.h"

namespace sylva::studio {

/// A camera that circles a point. Drags are in heights of the picture.
class Orbit {
 public:
  void frame(const Extent& extent, float aspect);
  void turn(vec2 drag);
  void pan(vec2 drag);
  void zoom(float steps);

  [[nodiscard]] Camera camera() const;

 private:
  vec3 pivot_{0, 10, 0};
  float distance_ = 45;
  /// From the pivot to the camera, in degrees.
  float bearing_ = 180;
  float elevation_ = -7;
};

}  // namespace sylva::studio
