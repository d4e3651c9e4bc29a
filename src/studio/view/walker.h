#pragma once

#include "studio/view/site.h"

namespace sylva::studio {

/// A person in a forest, who can also fly.
class Walker {
 public:
  static constexpr float kEyeHeight = 1.65F;
  static constexpr float kRadius = 0.3F;

  /// It hangs there until it is first moved.
  void place(const vec3& eye, const vec3& target);
  /// In degrees, to the right and up.
  void turn(vec2 degrees);

  /// `pace` is in metres a second: to the right, up and forwards. On foot, up is a jump.
  void walk(const Site& site, const vec3& pace, float seconds);
  void fly(const Site& site, const vec3& pace, float seconds);

  [[nodiscard]] const vec3& eye() const { return eye_; }
  [[nodiscard]] vec3 forward() const { return directionOf(bearing_, elevation_); }
  [[nodiscard]] float bearing() const { return bearing_; }
  [[nodiscard]] bool isFalling() const { return !hanging_ && !grounded_; }

 private:
  [[nodiscard]] Capsule body() const;
  void stride(const Collider& collider, vec3 motion);
  void fall(const Site& site, float seconds);

  vec3 eye_{0, kEyeHeight, 0};
  float bearing_ = 0;
  float elevation_ = 0;
  float rise_ = 0;
  bool grounded_ = false;
  bool hanging_ = true;
};

}  // namespace sylva::studio
