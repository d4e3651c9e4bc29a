#include "studio/view/walker.h"

#include <algorithm>
#include <cmath>

#include "world/terrain.h"

namespace sylva::studio {
namespace {

/// The highest thing that is stepped onto.
constexpr float kStep = 0.4F;
constexpr float kGravity = 9.81F;
constexpr float kJumpSpeed = 4;
constexpr float kLongestTick = 1.0F / 60;
/// What is left between a body and what stops it.
constexpr float kSkin = 0.005F;

/// The level part of a unit direction, which pushes a body away without lifting it.
vec3 levelled(const vec3& normal) {
  const vec3 level(normal.x, 0, normal.z);
  return glm::length(level) > 1e-3F ? glm::normalize(level) : vec3(0);
}

}  // namespace

void Walker::place(const vec3& eye, const vec3& target) {
  const vec3 way = glm::normalize(target - eye);
  *this = {};
  eye_ = eye;
  turn(vec2(std::atan2(way.x, -way.z), std::asin(way.y)) / toRadians(1));
}

void Walker::turn(vec2 degrees) {
  bearing_ = std::fmod(bearing_ + degrees.x, 360.0F);
  elevation_ = std::clamp(elevation_ + degrees.y, -89.0F, 89.0F);
}

Capsule Walker::body() const {
  return {eye_ + vec3(0, kStep + kRadius - kEyeHeight, 0), eye_ - vec3(0, 0.15F, 0), kRadius};
}

void Walker::stride(const Collider& collider, vec3 motion) {
  constexpr int kMostSlides = 3;
  // A tree may have been planted where the walker stood.
  if (const auto inside = collider.overlap(body()))
    eye_ += levelled(inside->normal) * std::min(inside->depth + kSkin, kRadius);
  for (int slide = 0; slide < kMostSlides && glm::length(motion) > 1e-5F; ++slide) {
    const std::optional<Contact> contact = collider.castCapsule(body(), motion);
    const vec3 gone = contact ? glm::normalize(motion) * std::max(contact->range - kSkin, 0.0F) : motion;
    eye_ += gone;
    if (!contact) return;
    const vec3 wall = levelled(contact->normal);
    motion -= gone + wall * glm::dot(motion - gone, wall);
  }
}

void Walker::fall(const Site& site, float seconds) {
  // It is narrower than the body, so it meets no wall; and wider than the gaps in a bridge.
  constexpr float kSole = 0.12F;
  constexpr float kAfloat = 1.3F;
  const float feet = eye_.y - kEyeHeight;
  rise_ -= kGravity * seconds;
  const float reach = grounded_ ? kStep : std::max(-rise_ * seconds, 0.0F);
  const vec3 knee(eye_.x, feet + kStep + kSole, eye_.z);
  const std::optional<Contact> contact = site.collider.castCapsule({knee, knee, kSole}, {0, -kStep - reach, 0});
  const vec2 place(eye_.x, eye_.z);
  float floor = std::max(site.collider.groundHeight(place),
                         sampleMap(site.world.ground.sites, site.world.ground.size, place).y - kAfloat);
  if (contact) floor = std::max(floor, feet + kStep - contact->range);
  grounded_ = floor >= feet - reach && (rise_ <= 0 || floor > feet);
  eye_.y = grounded_ ? floor + kEyeHeight : eye_.y + rise_ * seconds;
  if (grounded_) rise_ = 0;
}

void Walker::walk(const Site& site, const vec3& pace, float seconds) {
  hanging_ = hanging_ && pace == vec3(0);
  if (hanging_) return;
  const vec3 velocity = directionOf(bearing_ + 90, 0) * pace.x + directionOf(bearing_, 0) * pace.z;
  const float half = site.world.ground.size / 2 - kRadius;
  const int ticks = static_cast<int>(std::ceil(seconds / kLongestTick));
  for (int i = 0; i < ticks; ++i) {
    const float tick = seconds / static_cast<float>(ticks);
    if (pace.y > 0 && std::exchange(grounded_, false)) rise_ = kJumpSpeed;
    stride(site.collider, velocity * tick);
    eye_ = glm::clamp(eye_, vec3(-half, -kNever, -half), vec3(half, kNever, half));
    fall(site, tick);
  }
}

void Walker::fly(const Site& site, const vec3& pace, float seconds) {
  constexpr float kLowest = 0.2F;
  constexpr float kFurthest = 15000;
  rise_ = 0;
  grounded_ = false;
  hanging_ = false;
  if (pace == vec3(0)) return;
  eye_ += (directionOf(bearing_ + 90, 0) * pace.x + vec3(0, pace.y, 0) + forward() * pace.z) * seconds;
  eye_.y = std::max(eye_.y, landHeightAt(site.world.ground, {eye_.x, eye_.z}) + kLowest);
  eye_ = glm::clamp(eye_, -kFurthest, kFurthest);
}

}  // namespace sylva::studio
