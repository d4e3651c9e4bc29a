#include "tree/habit.h"

#include <algorithm>

#include "core/noise.h"

namespace sylva {
namespace {

constexpr dvec3 kUp{0, 1, 0};

Quat turnAbout(const dvec3& axis, double angle) {
  const SinCos half = sinCos(angle / 2);
  return {axis * half.sin, half.cos};
}

/// `age` is 1 for the lowest stub, which has long since snapped short, and 0 just under the crown.
void addStub(const HabitOptions::Stubs& stubs, double along, double age, double bearing, Random& random,
             Skeleton& skeleton) {
  const Ring trunk = skeleton.ringAt(skeleton.branches[0], along);
  const double luck = random.unit();
  const double kept = std::max(luck * std::sqrt(luck) * (1 - 0.6 * age), 0.03);
  const double radius = std::min(trunk.radius, stubs.thickness * stubs.length) * random.between(0.5F, 1);
  const double step = (trunk.radius + stubs.length * kept) / (kStubRings - 2);
  skeleton.branches.push_back({.firstRing = static_cast<uint32_t>(skeleton.rings.size()),
                               .ringCount = kStubRings,
                               .level = 1,
                               .dead = true,
                               .broken = true,
                               .attachment = along,
                               .baseRadius = radius,
                               .step = step,
                               .sides = kStubSides});
  const Quat tilt = turnAbout({1, 0, 0}, toRadians(random.between(70, 102)));
  Ring ring{trunk.centre, product(product(trunk.rotation, turnAbout(kUp, bearing)), tilt), radius};
  skeleton.rings.push_back(ring);
  for (uint32_t k = 1; k + 1 < kStubRings; ++k) {
    ring.centre += axisY(ring.rotation) * step;
    ring.radius = radius * (1 - (0.25 + 0.55 * kept) * k / (kStubRings - 2));
    ring.rotation = product(turnAbout(kUp, random.between(-0.3F, 0.3F) * std::sqrt(kept)), ring.rotation);
    ring.rotation = bentUpwards(ring.rotation, random.between(-0.4F, 0.15F) * std::sqrt(kept));
    skeleton.rings.push_back(ring);
  }
  skeleton.rings.push_back(splinterAfter(ring));
}

}  // namespace

double profileAt(const Profile& profile, double place) {
  const double at = (place > 0 ? std::min(place, 1.0) : 0) * static_cast<double>(profile.size() - 1);
  const auto below = static_cast<size_t>(at);
  return std::lerp(profile[below], profile[std::min(below + 1, profile.size() - 1)], at - static_cast<double>(below));
}

Quat bentUpwards(const Quat& q, double angle) {
  const dvec3 heading = axisY(q);
  const dvec3 goal = kUp * std::copysign(1.0, angle);
  const dvec3 axis = glm::cross(heading, goal);
  const double sine = glm::length(axis);
  if (!(sine > 1e-6)) return q;
  return product(turnAbout(axis / sine, std::min(std::abs(angle), std::atan2(sine, glm::dot(heading, goal)))), q);
}

Quat flattened(const Quat& q, const dvec3& heading, double share) {
  const dvec3 flank = glm::cross(heading, kUp);
  const dvec3 own = axisY(q);
  const double bearing = std::atan2(glm::dot(own, glm::cross(heading, flank)), glm::dot(own, flank));
  // An upright parent has no flanks.
  const double level = std::min(2 * glm::length(flank), 1.0);
  return product(turnAbout(heading, -std::remainder(bearing, std::numbers::pi) * share * level), q);
}

Quat facingUp(const Quat& q, double share) {
  const double roll = std::atan2(axisX(q).y, axisZ(q).y);
  const double skyward = std::abs(roll) > std::numbers::pi / 2 ? std::copysign(std::numbers::pi, roll) : 0;
  return product(q, turnAbout(kUp, skyward + (roll - skyward) * share));
}

bool survivesThinning(int j, int count, double share) {
  const double fromTip = count - 1 - j;
  return std::floor(fromTip * share) != std::floor((fromTip - 1) * share);
}

Ring splinterAfter(const Ring& ring) {
  return {ring.centre + (axisY(ring.rotation) * 2.2 + axisX(ring.rotation) * 0.7) * ring.radius, ring.rotation, 0};
}

void addStubs(const TreeOptions& options, Skeleton& skeleton) {
  const HabitOptions::Stubs& stubs = options.habit.stubs;
  const bool crowned = options.branch.levels > 0 && options.branch.children[0] > 0;
  // They reach a little way into the crown, and stay off the trunk's last section.
  const double top = 1 - 1.0 / (skeleton.branches[0].ringCount - 1);
  const double end = crowned ? std::clamp(options.branch.start[1] + 0.05, 0.0, top) : top;
  const double start = std::min(stubs.start, end);
  Random random(options.hashedSeed());
  for (int i = 0; i < stubs.count; ++i) {
    // More have fallen from the old wood than from the young.
    const double rise = std::pow((i + random.unit()) / static_cast<double>(stubs.count), 0.75);
    const double bearing = 2 * std::numbers::pi * kGoldenTurn * i + random.between(-0.7F, 0.7F);
    addStub(stubs, std::lerp(start, end, rise), 1 - rise, bearing, random, skeleton);
  }
}

}  // namespace sylva
