#include <algorithm>

#include "foliage/sprig.h"

namespace sylva {
namespace {

/// How a species carries its needles. Lengths are shares of the card, and angles are in radians.
struct Habit {
  uint32_t seed;
  /// Needles pale from the old ones at the base to this year's at the tips.
  vec3 oldColour;
  vec3 youngColour;
  vec3 woodColour;
  /// Side shoots, in opposite pairs, to a unit length of the stem and of its shoots.
  vec2 pairDensity;
  float shootLength;
  float shootAngle;
  /// The share of the stem that has shed its needles.
  float bare;
  float needleDensity;
  float needleLength;
  vec2 needleRadius;
  float needleAngle;
  /// 1 for needles all round the shoot; near 0 for two flat ranks.
  float roundness;
};

class ConiferGrower {
 public:
  explicit ConiferGrower(const Habit& habit) : habit_(habit), random_(habit.seed) {}

  Sprig grow() && {
    addShoot({{0, 0, 0}, {-0.03F, 0.5F, 0}, {0.015F, 0.97F - habit_.needleLength, 0.02F}}, 0);
    sprig_.leafRoughness = 0.55F;
    fitToCard(sprig_);
    return std::move(sprig_);
  }

 private:
  void addShoot(const Curve& shoot, int order) {
    const float length = glm::distance(shoot.start, shoot.end);
    addTube(sprig_.wood,
            {shoot, {0.0025F + 0.006F * length, 0.002F}, habit_.woodColour, 3 + static_cast<int>(24 * length), 5});
    addNeedles(shoot, length, habit_.bare / (1 + order * order));
    if (order == 2) return;
    const int pairs = static_cast<int>(habit_.pairDensity[order] * length);
    for (int i = 0; i < 2 * pairs; ++i) {
      const int pair = i / 2;
      const float t = glm::mix(order == 0 ? 0.08F : 0.22F, 0.9F, (pair + random_.between(0.25F, 0.75F)) / pairs);
      vec3 heading = turned(shoot.heading(t), (i % 2 == 0 ? 1 : -1) * habit_.shootAngle * random_.between(0.8F, 1.15F));
      heading.z += habit_.roundness * random_.between(-0.35F, 0.35F);
      const float reach = habit_.shootLength * length * (1.08F - 0.85F * t) * random_.between(0.68F, 1.15F);
      const vec3 bend = 0.1F * jitter(random_) + 0.22F * shoot.heading(t);
      addShoot(shootFrom(shoot.at(t), glm::normalize(heading), reach, bend), order + 1);
    }
  }

  void addNeedles(const Curve& shoot, float length, float bare) {
    const float vigour = random_.between(0.85F, 1.15F);
    const int count = static_cast<int>(habit_.needleDensity * length * (1 - bare));
    for (int i = 0; i < count; ++i) {
      const float t = glm::mix(bare, 1.0F, (i + random_.unit()) / count);
      const float fromTip = (1 - t) * length;
      const vec3 along = shoot.heading(t);
      const vec3 side = glm::normalize(glm::cross(along, vec3(0, 0, 1)));
      const vec2 round = glm::normalize(unitAt(2.39996F * i) * vec2(1, habit_.roundness));
      // The last needles close over the bud.
      const float open = glm::mix(0.25F, 1.0F, glm::smoothstep(0.0F, 0.5F * habit_.needleLength, fromTip));
      const vec2 lean = unitAt(habit_.needleAngle * open * random_.between(0.8F, 1.2F));
      const vec3 heading = along * lean.x + (side * round.x + glm::cross(side, along) * round.y) * lean.y;
      const float reach = habit_.needleLength * random_.between(0.75F, 1.1F);
      const vec3 bend = 0.1F * (along + jitter(random_));
      const float youth = 1 - glm::smoothstep(0.02F, 0.13F, fromTip);
      const vec3 colour = glm::mix(habit_.oldColour, habit_.youngColour, youth) * vigour * random_.between(0.8F, 1.2F);
      addTube(sprig_.leaves, {shootFrom(shoot.at(t), heading, reach, bend), habit_.needleRadius, colour, 2, 3});
    }
  }

  Habit habit_;
  Random random_;
  Sprig sprig_;
};

}  // namespace

Sprig growPineSprig() {
  return ConiferGrower({.seed = 6,
                        .oldColour = {0.042F, 0.082F, 0.038F},
                        .youngColour = {0.068F, 0.115F, 0.042F},
                        .woodColour = {0.14F, 0.085F, 0.045F},
                        .pairDensity = {3.5F, 4.4F},
                        .shootLength = 0.62F,
                        .shootAngle = 0.8F,
                        .bare = 0.32F,
                        .needleDensity = 620,
                        .needleLength = 0.092F,
                        .needleRadius = {0.0016F, 0.0008F},
                        .needleAngle = 0.8F,
                        .roundness = 1})
      .grow();
}

Sprig growSpruceSprig() {
  return ConiferGrower({.seed = 7,
                        .oldColour = {0.032F, 0.066F, 0.03F},
                        .youngColour = {0.06F, 0.108F, 0.036F},
                        .woodColour = {0.15F, 0.085F, 0.04F},
                        .pairDensity = {6.6F, 8},
                        .shootLength = 0.58F,
                        .shootAngle = 0.95F,
                        .bare = 0.1F,
                        .needleDensity = 900,
                        .needleLength = 0.032F,
                        .needleRadius = {0.0019F, 0.0008F},
                        .needleAngle = 0.85F,
                        .roundness = 0.8F})
      .grow();
}

Sprig growFirSprig() {
  return ConiferGrower({.seed = 8,
                        .oldColour = {0.031F, 0.068F, 0.033F},
                        .youngColour = {0.054F, 0.104F, 0.04F},
                        .woodColour = {0.11F, 0.085F, 0.05F},
                        .pairDensity = {5.5F, 7},
                        .shootLength = 0.54F,
                        .shootAngle = 0.95F,
                        .bare = 0.1F,
                        .needleDensity = 480,
                        .needleLength = 0.034F,
                        .needleRadius = {0.0025F, 0.0019F},
                        .needleAngle = 1.15F,
                        .roundness = 0.2F})
      .grow();
}

}  // namespace sylva
