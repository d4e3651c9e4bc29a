#include "foliage/props/timber.h"

#include <algorithm>
#include <cmath>

#include "foliage/patterns.h"
#include "foliage/props/limb.h"
#include "foliage/shapes.h"

namespace sylva {
namespace {

constexpr std::array kBothSawn{LimbEnd::Sawn, LimbEnd::Sawn};

float wander(float along, uint32_t seed) { return gradientNoise({along + 0.3F, 0.43F}, seed); }

/// A limb that tapers evenly and strays from the straight by about `crook`.
Limb pole(const vec3& from, const vec3& to, vec2 radii, const vec3& crook, uint32_t seed) {
  const auto stray = [seed](float at) { return vec3(wander(at, seed), wander(at, seed + 1), wander(at, seed + 2)); };
  return {
      .spine = [=](float t) { return glm::mix(from, to, t) + crook * (stray(1.7F * t) + 0.25F * stray(5 * t + 9)); },
      .radius = [=](float t, const vec3&) { return glm::mix(radii.x, radii.y, t); },
      .seed = seed};
}

struct Knot {
  float along;
  vec3 outwards;
};

/// Swells a trunk where its branches were.
std::vector<Knot> addKnots(Limb& trunk, float length, int count, Random& random) {
  std::vector<Knot> knots;
  for (int i = 0; i < count; ++i) {
    const float angle = random.between(-1.7F, 1.7F);
    knots.push_back({0.15F + 0.78F * (i + random.unit()) / count, {0, std::cos(angle), std::sin(angle)}});
  }
  trunk.radius = [=, plain = trunk.radius](float t, const vec3& outwards) {
    const float radius = plain(t, outwards);
    float swelling = 0;
    for (const Knot& knot : knots) {
      const vec2 away(0.6F * (t - knot.along) * length / radius, glm::distance(outwards, knot.outwards));
      swelling += 0.2F * fade(0, 0.75F, glm::length(away));
    }
    return radius * (1 + swelling);
  };
  return knots;
}

/// A root that snakes over the soil from `from`, in and out of it, and ends well below.
Limb root(const vec3& from, float angle, float length, float radius, float arch, Random& random) {
  const uint32_t seed = random.bits();
  const vec3 heading = levelAt(angle);
  const vec3 aside = glm::cross(kSkyward, heading);
  const float rise = from.y < 0 ? 0.4F * length : 0.45F;
  const float curl = random.between(-0.25F, 0.25F) * length;
  return {.spine =
              [=](float t) {
                const float d = t * length;
                const float snake = curl * t * t + (0.2F * wander(1.7F * d, seed) + 0.05F * wander(5 * d, seed + 1)) *
                                                       std::min(2.5F * d, 1.0F);
                const float crest = 0.4F * arch + 1.8F * arch * wander(2.6F * d, seed + 2);
                const float dive = std::max(t - 0.72F, 0.0F) / 0.28F;
                vec3 point = from + heading * d + aside * snake;
                point.y = glm::mix(crest, from.y, fade(-rise, rise, d) * 2) - 0.25F * dive * dive;
                return point;
              },
          .radius =
              [=](float t, const vec3& outwards) {
                return radius * (0.45F + 0.55F * (1 - t) * (1 - t)) *
                       (1 + 0.3F * outwards.y * outwards.y + 0.25F * wander(6 * t * length, seed + 3));
              },
          .rings = 10 + static_cast<int>(18 * length),
          .sides = radius > 0.05F ? 10 : 7,
          .bareness = 0.12F,
          .wear = 0.55F,
          .seed = seed};
}

}  // namespace

Shell shapeLog(uint32_t seed) {
  Random random(hash(seed, 41));
  const float length = 4.2F + 3 * glm::fract(0.382F * (seed % 64));
  const float radius = 0.18F + 0.11F * glm::fract(0.3F + 0.618F * (seed % 64));
  Limb trunk = pole({-length / 2, 0.5F * radius, 0}, {length / 2, 0.35F * radius, 0}, {1.08F * radius, 0.76F * radius},
                    {0, 0.3F * radius, 0.065F * length}, random.bits());
  trunk.rings = 130;
  trunk.sides = 36;
  trunk.ends = {seed % 4 == 0 ? LimbEnd::Sawn : LimbEnd::Broken, LimbEnd::Broken};
  trunk.bareness = 0.36F + 0.045F * (seed % 5);
  Shell shell;
  for (const Knot& knot : addKnots(trunk, length, 8, random)) {
    const float reach = radius * 1.1F + 0.55F * std::pow(random.unit(), 4.0F);
    const vec3 from = trunk.spine(knot.along) + 0.6F * radius * knot.outwards;
    const vec3 to = from + (reach - 0.6F * radius) * (knot.outwards + vec3(random.between(0.2F, 0.8F), 0, 0));
    Limb stub =
        pole(from, to, radius * random.between(0.6F, 1.1F) * vec2(0.33F, 0.22F), vec3(0.12F * reach), random.bits());
    stub.sides = 10;
    stub.ends[1] = LimbEnd::Broken;
    stub.bareness = random.between(0.3F, 1);
    addLimb(shell, stub);
  }
  addLimb(shell, trunk);
  return shell;
}

Shell shapeStump(uint32_t seed) {
  constexpr float kDepth = 0.35F;
  Random random(hash(seed, 42));
  const bool sawn = seed % 2 == 0;
  const float radius = random.between(0.17F, 0.3F);
  const float height = sawn ? random.between(0.35F, 0.6F) : random.between(0.45F, 1);
  Shell shell;
  std::vector<vec3> buttresses;
  const int count = 5 + static_cast<int>(random.bits() % 3);
  for (int i = 0; i < count; ++i) {
    const float angle = 2 * kPi * (i + random.between(-0.3F, 0.3F)) / count;
    const float size = random.between(0.7F, 1.1F);
    buttresses.push_back(levelAt(angle) * size);
    Limb limb = root(levelAt(angle) * radius * 0.7F + 0.1F * size * kSkyward, angle, size * (0.45F + 1.6F * radius),
                     0.52F * radius * size, -0.03F, random);
    limb.sides = 14;
    limb.wear = 0.1F;
    addLimb(shell, limb);
  }
  const vec3 top{random.between(-0.08F, 0.08F), height, random.between(-0.08F, 0.08F)};
  Limb trunk = pole(-kDepth * kSkyward, top, vec2(radius), {0.02F, 0, 0.02F}, random.bits());
  trunk.radius = [=](float t, const vec3& outwards) {
    const float flare = std::exp(-std::max(glm::mix(-kDepth, height, t), -0.03F) / (0.85F * radius));
    float lobe = 0;
    for (const vec3& buttress : buttresses) {
      lobe = std::max(lobe, glm::length(buttress) * fade(0, 0.5F, glm::distance(glm::normalize(buttress), outwards)));
    }
    return radius * (1 + flare * (0.2F + 0.85F * lobe));
  };
  trunk.rings = 36;
  trunk.sides = 64;
  trunk.ends[1] = sawn ? LimbEnd::Sawn : LimbEnd::Broken;
  trunk.bareness = random.between(0.2F, 0.42F);
  addLimb(shell, trunk);
  return shell;
}

Shell shapeRoots(uint32_t seed) {
  Random random(hash(seed, 43));
  Shell shell;
  const float bearing = random.between(0, 2 * kPi);
  const float fan = random.between(0.5F, 1.1F);
  const vec3 aside = levelAt(bearing + kPi / 2);
  constexpr int kMainRoots = 5;
  for (int i = 0; i < kMainRoots; ++i) {
    const float across = (i + random.unit()) / kMainRoots - 0.5F;
    const float angle = bearing + fan * across + random.between(-0.25F, 0.25F);
    const vec3 from = levelAt(bearing) * random.between(-1.45F, -1.15F) + 0.7F * across * aside - 0.22F * kSkyward;
    const float radius = random.between(0.055F, 0.1F);
    const Limb parent = root(from, angle, random.between(2, 2.6F), radius, 0.07F, random);
    addLimb(shell, parent);
    for (int fork = 0; fork < 3; ++fork) {
      const float along = 0.2F + 0.15F * (fork + random.unit());
      const float turn = random.between(0.45F, 1) * ((fork + i) % 2 == 0 ? 1 : -1);
      const float length = random.between(0.7F, 1.2F);
      addLimb(shell,
              root(parent.spine(along), angle + turn, length, 0.7F * parent.radius(along, aside), 0.05F, random));
    }
  }
  return shell;
}

Shell shapeBridge(float length, float radius, uint32_t seed) {
  Random random(hash(seed, 44));
  Shell shell;
  const int trunks = seed % 2 == 0 ? 2 : 3;
  const float halfWidth = 0.95F * radius * trunks;
  const auto addPole = [&](const vec3& from, const vec3& to, vec2 radii, int rings, int sides, float bareness) {
    Limb limb = pole(from, to, radii, vec3(0.02F + 0.028F * glm::distance(from, to)), random.bits());
    limb.rings = rings;
    limb.sides = sides;
    limb.ends = kBothSawn;
    limb.bareness = bareness;
    addLimb(shell, limb);
  };
  for (int i = 0; i < trunks; ++i) {
    const float z = 1.9F * radius * (i - 0.5F * (trunks - 1));
    // Butts lie beside tips, and each end is packed up to keep the deck level.
    const vec2 radii = radius * (i % 2 == 0 ? vec2(1.06F, 0.92F) : vec2(0.92F, 1.06F));
    const vec3 from{-length / 2 + random.between(0, 0.03F) * length, radius - radii.x, z};
    const vec3 to{length / 2 - random.between(0, 0.03F) * length, radius - radii.y, z};
    Limb trunk = pole(from, to, radii, radius * vec3(0, 0.45F, 0.5F), random.bits());
    addKnots(trunk, length, 6, random);
    trunk.rings = 64;
    trunk.sides = 20;
    trunk.ends = kBothSawn;
    trunk.bareness = 0.22F;
    trunk.wear = 0.3F;
    addLimb(shell, trunk);
  }
  const float bearing = length / 2 - std::min(0.15F * length, 0.7F);
  for (const float x : {-bearing, bearing}) {
    const vec3 middle(x, -1.75F * radius, 0);
    const vec3 half(random.between(-0.08F, 0.08F), 0, halfWidth + 0.35F);
    addPole(middle - half, middle + half, radius * vec2(1, 0.92F), 14, 18, 0.3F);
  }
  const int posts = std::clamp(static_cast<int>(bearing + 1.5F), 2, 8);
  const float railHeight = radius + 0.9F;
  const float side = -halfWidth - 0.025F;
  for (int i = 0; i < posts; ++i) {
    const float x = (bearing - 1.2F * radius) * (2.0F * i / (posts - 1) - 1);
    const float foot = i == 0 || i == posts - 1 ? -3 * radius - 0.3F : -1.1F * radius;
    const vec3 top{x + random.between(-0.06F, 0.06F), railHeight + random.between(0.07F, 0.15F), side - 0.05F};
    addPole({x, foot, side}, top, {0.052F, 0.042F}, 12, 10, 0.45F);
  }
  const float railEnd = bearing + 0.15F;
  addPole({-railEnd, railHeight, side + 0.015F}, {railEnd, railHeight - 0.03F, side + 0.01F}, {0.045F, 0.032F}, 40, 10,
          0.75F);
  return shell;
}

}  // namespace sylva
