#include <algorithm>
#include <array>

#include "foliage/spray.h"
#include "foliage/sprig.h"

namespace sylva {
namespace {

enum class Arrangement {
  Pairs,  ///< Two from each sheath, all round the shoot.
  Pegs,   ///< Single, each on a woody peg, all round the shoot.
  Ranks,  ///< Flat and blunt, combed to the two sides, with a few short ones above.
};

/// How a species carries its needles. Lengths are in metres, and angles in radians.
struct Habit {
  uint32_t seed;
  /// What a bare tree's card shows.
  Card bare;
  Branching branching;
  /// Needles of past years, and of this one.
  vec3 oldColour;
  vec3 youngColour;
  float roughness;
  vec3 sunShares;
  Arrangement arrangement;
  /// Needles to a metre of shoot.
  float needleDensity;
  float needleLength;
  float needleWidth;
  float needleAngle;
  /// How much a shoot hides of the band that its needles reach, as measured on the baked card.
  float opacity;
};

struct Needle {
  vec3 base;
  /// Of unit length.
  vec3 heading;
  vec3 facing;
  float length;
  vec3 colour;
};

class ConiferGrower {
 public:
  ConiferGrower(const Habit& habit, const SprigOrder& order)
      : habit_(habit),
        card_(cardOf(order, habit.bare)),
        grain_(order, card_.width),
        merged_(glm::clamp(0.8F * grain_.size / habit.needleWidth, 1.0F, grain_.drawn ? 12.0F : 3.0F)),
        random_(hash(habit.seed, order.variant)),
        spray_(habit.branching, card_.width, random_) {
    // New shoots flush pale, and have darkened by winter.
    constexpr Seasonal<vec3> kYouth{{{{1.9F, 1.65F, 1}, vec3(1), vec3(0.92F), vec3(0.85F), {0.8F, 0.75F, 0.85F}}}};
    habit_.youngColour *= kYouth[order.season];
  }

  Sprig grow() && {
    for (const Shoot* sunny : spray_.leafyShoots()) {
      if (spray_.coverage() >= card_.coverage) break;
      // Needles last for years, so the young wood that carries a shoot has them too.
      for (const Shoot* shoot : spray_.keep(*sunny)) {
        if (shoot->parent < 0 || shoot->fromTip >= habit_.branching.leafyLength) continue;
        addNeedles(*shoot, Random(random_.bits()));
        countCover(shoot->path);
      }
    }
    spray_.addWood(sprig_.wood, grain_);
    sprig_.width = card_.width;
    sprig_.leafRoughness = habit_.roughness;
    sprig_.sunShares = habit_.sunShares;
    sprig_.striped = habit_.arrangement == Arrangement::Ranks;
    return std::move(sprig_);
  }

 private:
  void countCover(const Curve& path) {
    const vec2 reach = habit_.needleLength * unitAt(habit_.needleAngle);
    const vec2 half = vec2(path.end - path.start) / 2.0F;
    const vec2 along = glm::normalize(half);
    const vec2 lead = along * std::min(reach.x / 2, 0.4F * glm::length(half));
    spray_.cover(vec2(path.start) + half + lead, 1.15F * half + lead, vec2(along.y, -along.x) * reach.y,
                 habit_.opacity);
  }

  void addNeedles(const Shoot& shoot, Random random) {
    const bool pairs = habit_.arrangement == Arrangement::Pairs;
    const bool ranks = habit_.arrangement == Arrangement::Ranks;
    const bool tip = shoot.fromTip == 0;
    const float length = glm::distance(shoot.path.start, shoot.path.end);
    const float youth = tip ? random.between(0.35F, 1) : 0.3F * random.unit();
    const vec3 colour = glm::mix(habit_.oldColour, habit_.youngColour, youth) *
                        (1.0F + shoot.tone * vec3(0.35F, 0.25F, 0.1F)) * random.between(0.85F, 1.15F);
    const float vigour = random.between(0.88F, 1.12F);
    // Now and then a shoot has rolled over, and shows its underside.
    const float roll = random.between(-0.55F, 0.55F) + (tip && random.unit() < 0.05F ? kPi : 0);
    const int count = static_cast<int>(habit_.needleDensity * length / merged_ / (pairs ? 2 : 1));
    for (int i = 0; i < count; ++i) {
      const float t = (i + random.unit()) / count;
      const vec3 along = shoot.path.heading(t);
      const vec3 level = glm::normalize(vec3(along.y, -along.x, 0));
      const vec3 up = glm::cross(level, along) * std::cos(roll) + level * std::sin(roll);
      vec2 round = unitAt(kGoldenAngle * i);
      // The last needles close over the bud.
      float open = tip ? glm::mix(0.3F, 1.0F, glm::smoothstep(0.0F, 0.45F * habit_.needleLength, (1 - t) * length)) : 1;
      float size = vigour * random.between(0.85F, 1.15F);
      if (ranks) {
        const float above = glm::smoothstep(0.6F, 1.0F, round.y);
        size *= 1.06F - 0.35F * above;
        open *= 1 - 0.35F * above;
        round = glm::normalize(vec2(round.x < 0 ? -1 : 1, 0.3F * round.y + 0.4F * above));
      }
      const vec3 out = glm::cross(along, up) * round.x + up * round.y;
      const vec2 lean = unitAt(habit_.needleAngle * open * random.between(0.86F, 1.14F));
      Needle needle{.base = shoot.path.at(t) + out * (0.7F * habit_.branching.twigRadius),
                    .heading = along * lean.x + out * lean.y,
                    .facing = (ranks ? up : vec3(0, 0, 1)) + jitter(random) * (ranks ? 0.35F : 0.6F),
                    .length = habit_.needleLength * size,
                    .colour = colour * random.between(0.8F, 1.2F)};
      // The oldest needles brown before they fall.
      if (!tip && random.unit() < 0.02F) needle.colour = vec3(0.13F, 0.075F, 0.025F);
      if (!spray_.holds(needle.base + needle.heading * (1.1F * needle.length))) continue;
      if (!ranks) addFoot(needle, pairs ? 0.005F : 0.0015F);
      const vec3 splay = pairs ? glm::cross(needle.heading, out + jitter(random)) * 0.09F : vec3(0);
      addNeedle(needle, splay, random);
      if (pairs) addNeedle(needle, -splay, random);
    }
  }

  /// A pair's sheath or a needle's peg, where it would show.
  void addFoot(Needle& needle, float length) {
    const Curve foot = shootFrom(needle.base, needle.heading, length, vec3(0));
    needle.base = foot.end;
    if (grain_.drawn || length < 2.5F * grain_.size) return;
    addTube(sprig_.wood, {foot, vec2(0.6F, 0.5F) * habit_.needleWidth, habit_.branching.twigColour, 1, 3});
  }

  /// A strip with the normals of a rounded needle. Each row is a place along it and a share of its width.
  void addNeedle(const Needle& needle, const vec3& splay, Random& random) {
    const bool flat = habit_.arrangement == Arrangement::Ranks;
    const vec3 heading = glm::normalize(needle.heading + splay);
    const Curve path = shootFrom(needle.base, heading, needle.length, 0.08F * jitter(random));
    const vec3 across = glm::normalize(glm::cross(heading, needle.facing));
    const vec3 face = glm::cross(across, heading);
    const auto add = [&](float t, float side, float breadth) {
      addVertex(sprig_.leaves, path.at(t) + across * (0.5F * side * breadth * habit_.needleWidth * merged_),
                glm::normalize(face + across * (side * (flat ? 0.3F : 0.8F))), needle.colour * (0.85F + 0.3F * t),
                {side, t});
    };
    const std::array shaped{vec2(0, flat ? 0.4F : 0.85F), vec2(0.25F, 1), vec2(flat ? 0.94F : 0.8F, 1),
                            vec2(1, flat ? 0.5F : 0.15F)};
    constexpr std::array kPlain{vec2(0, 1), vec2(1, 0.8F)};
    const std::array pointed{vec2(0, 0.9F), vec2(flat ? 0.9F : 0.75F, 1.1F), vec2(1, 0)};
    constexpr std::array kWedge{vec2(0, 1.8F), vec2(1, 0)};
    using Rows = std::span<const vec2>;
    const bool thin = habit_.needleWidth < 1.2F * grain_.size;
    const Rows rows = grain_.drawn                       ? (thin ? Rows(kWedge) : pointed)
                      : habit_.needleWidth < grain_.size ? Rows(kPlain)
                                                         : shaped;
    for (const vec2 row : rows) {
      add(row.x, -1, row.y);
      add(row.x, 1, row.y);
    }
    joinGrid(sprig_.leaves, static_cast<int>(rows.size()), 2);
    sprig_.hingeAt(needle.base, 0);
  }

  Habit habit_;
  Card card_;
  Grain grain_;
  /// How many needles each one that is drawn stands for.
  float merged_;
  Random random_;
  Spray spray_;
  Sprig sprig_;
};

constexpr Habit kPine{.seed = 6,
                      .bare = {0.55F, 0.212F},
                      .branching = {.internode = 0.095F,
                                    .opposite = true,
                                    .angle = 0.8F,
                                    .ratio = 0.55F,
                                    .crook = 0.17F,
                                    .sweep = 0.35F,
                                    .depth = 0.4F,
                                    .room = 0.065F,
                                    .shyness = 0.4F,
                                    .leafyLength = 0.2F,
                                    .leafReach = 0.045F,
                                    .twigRadius = 0.0018F,
                                    .twigColour = {0.15F, 0.095F, 0.045F},
                                    .boughColour = {0.13F, 0.078F, 0.048F},
                                    .budLength = 0.012F,
                                    .budColour = {0.2F, 0.095F, 0.04F}},
                      .oldColour = {0.04F, 0.074F, 0.038F},
                      .youngColour = {0.064F, 0.106F, 0.038F},
                      .roughness = 0.76F,
                      .sunShares = {0.84F, 0.72F, 1.95F},
                      .arrangement = Arrangement::Pairs,
                      .needleDensity = 1300,
                      .needleLength = 0.055F,
                      .needleWidth = 0.0015F,
                      .needleAngle = 0.75F,
                      .opacity = 0.56F};

constexpr Habit kSpruce{.seed = 7,
                        .bare = {0.45F, 0.26F},
                        .branching = {.internode = 0.052F,
                                      .opposite = true,
                                      .angle = 0.85F,
                                      .ratio = 0.42F,
                                      .crook = 0.07F,
                                      .sweep = 0.15F,
                                      .depth = 0.25F,
                                      .room = 0.03F,
                                      .shyness = 0.45F,
                                      .leafyLength = 0.45F,
                                      .leafReach = 0.018F,
                                      .twigRadius = 0.001F,
                                      .twigColour = {0.18F, 0.09F, 0.035F},
                                      .boughColour = {0.085F, 0.058F, 0.04F},
                                      .budLength = 0.005F,
                                      .budColour = {0.19F, 0.09F, 0.035F}},
                        .oldColour = {0.038F, 0.07F, 0.031F},
                        .youngColour = {0.066F, 0.11F, 0.034F},
                        .roughness = 0.78F,
                        .sunShares = {1.15F, 0.7F, 1.6F},
                        .arrangement = Arrangement::Pegs,
                        .needleDensity = 2200,
                        .needleLength = 0.019F,
                        .needleWidth = 0.0013F,
                        .needleAngle = 0.95F,
                        .opacity = 0.7F};

constexpr Habit kFir{.seed = 8,
                     .bare = {0.5F, 0.26F},
                     .branching = {.internode = 0.068F,
                                   .opposite = true,
                                   .angle = 0.95F,
                                   .ratio = 0.45F,
                                   .crook = 0.05F,
                                   .sweep = 0.15F,
                                   .depth = 0.1F,
                                   .room = 0.045F,
                                   .shyness = 0.7F,
                                   .leafyLength = 0.5F,
                                   .leafReach = 0.024F,
                                   .twigRadius = 0.0011F,
                                   .twigColour = {0.12F, 0.095F, 0.05F},
                                   .boughColour = {0.095F, 0.085F, 0.068F},
                                   .budLength = 0.004F,
                                   .budColour = {0.16F, 0.075F, 0.035F}},
                     .oldColour = {0.032F, 0.067F, 0.029F},
                     .youngColour = {0.056F, 0.104F, 0.031F},
                     .roughness = 0.74F,
                     .sunShares = {0.99F, 0.7F, 1.36F},
                     .arrangement = Arrangement::Ranks,
                     .needleDensity = 950,
                     .needleLength = 0.023F,
                     .needleWidth = 0.0021F,
                     .needleAngle = 1.2F,
                     .opacity = 0.7F};

}  // namespace

Sprig growPineSprig(const SprigOrder& order) { return ConiferGrower(kPine, order).grow(); }
Sprig growSpruceSprig(const SprigOrder& order) { return ConiferGrower(kSpruce, order).grow(); }
Sprig growFirSprig(const SprigOrder& order) { return ConiferGrower(kFir, order).grow(); }

}  // namespace sylva
