#include <algorithm>

#include "foliage/plant_parts.h"

namespace sylva {
namespace {

/// A grass's flowering head: spikelets round the top of a straw.
struct Panicle {
  float height;
  /// The share of the straw that it takes, and the slope at which its lowest spikelets leave it.
  float share;
  float spread;
  /// A spikelet's length and width.
  vec2 spikelet;
  vec3 colour;
};

void addPanicle(Parts& parts, const vec3& foot, const Panicle& panicle, int spikelets, Random& random) {
  const vec3 colour = panicle.colour * random.between(0.8F, 1.15F);
  const float height = panicle.height * random.between(0.68F, 1);
  const float lean = random.between(0.08F, 0.45F);
  PlantPart straw = stalk(foot, random, height, lean, 3, glm::mix(colour, kGrassColours[1], 0.5F));
  straw.blade.width = 0.004F * panicle.height;
  parts.push_back(straw);
  for (int i = 0; i < spikelets; ++i) {
    const float down = (i + 0.5F) / spikelets;
    const float t = 1 - panicle.share * down;
    const vec3 base = straw.blade.path.at(t);
    const vec3 heading = straw.blade.path.heading(t);
    const vec3 out = levelAt(7 * straw.phase + kGoldenAngle * i);
    const vec3 run =
        glm::normalize(heading + out * (panicle.spread * (0.3F + down))) * (panicle.spikelet.x * (0.6F + 0.7F * down));
    // The point is inwards, as a hair-fine branch that carries its seeds at the end.
    const Blade spikelet{{base + run, base + 0.5F * run, base},
                         glm::normalize(glm::cross(run, levelAt(5.0F * i))),
                         panicle.spikelet.y,
                         BladeOutline::Tapered,
                         1,
                         colour,
                         colour * 0.8F};
    parts.push_back({spikelet, foot, straw.phase});
  }
}

/// Green, browning from the tip on some, and all straw on `dryShare` of them.
void colourBlade(Blade& blade, const vec3& green, float dryShare, Random& random) {
  const vec3 straw = pickColour(random, kStrawColours, 0.15F);
  const vec3 own = green * random.between(0.82F, 1.18F);
  const float lot = random.unit();
  blade.rootColour = lot < dryShare ? 0.65F * straw : own * vec3(0.8F, 0.85F, 0.85F);
  blade.tipColour =
      lot < dryShare ? straw : glm::mix(own * vec3(1.2F, 1.15F, 1.15F), straw, lot < 2 * dryShare ? 0.55F : 0);
}

struct Sward {
  int tufts;
  /// The least and the most, of tufts' heights and of blades' widths.
  vec2 height;
  vec2 width;
  /// How far the weather has laid it over.
  float lodging;
  float dryShare;
  vec3 tint;
  int heads;
  Panicle panicle;
};

/// Bent and fescue, rye grass, Yorkshire fog, and oat grass gone over.
constexpr std::array<Sward, 4> kSwards{{
    {150,
     {0.16F, 0.4F},
     {0.005F, 0.008F},
     0.15F,
     0.05F,
     {0.88F, 0.95F, 1.1F},
     14,
     {0.55F, 0.25F, 0.9F, {0.035F, 0.0022F}, {0.15F, 0.12F, 0.1F}}},
    {70,
     {0.2F, 0.55F},
     {0.006F, 0.011F},
     0.2F,
     0.03F,
     {0.8F, 0.95F, 0.85F},
     5,
     {0.62F, 0.22F, 0.25F, {0.018F, 0.003F}, {0.12F, 0.15F, 0.08F}}},
    {105,
     {0.18F, 0.48F},
     {0.005F, 0.01F},
     0.3F,
     0.07F,
     {0.98F, 1, 1.35F},
     12,
     {0.68F, 0.17F, 0.45F, {0.026F, 0.003F}, {0.22F, 0.21F, 0.19F}}},
    {85,
     {0.2F, 0.56F},
     {0.0045F, 0.008F},
     0.55F,
     0.16F,
     {1, 0.96F, 1.05F},
     9,
     {0.78F, 0.22F, 0.5F, {0.036F, 0.0024F}, {0.23F, 0.22F, 0.16F}}},
}};

/// Blades that spring from one crown, upright in the middle and arching round it.
struct Clump {
  int blades;
  float crown;
  float height;
  float lean;
  float width;
  int segments;
  float dryShare;
  vec3 green;
};

/// A blade that leaves its crown already leaning, and whose tip hangs if it leans far.
Blade fountaining(const vec3& root, float angle, float length, float lean) {
  Blade blade = arching(root, angle, length, lean);
  const auto leaning = [&](float tilt) {
    return (levelAt(angle) * std::sin(tilt) + kSkyward * std::cos(tilt)) * length;
  };
  blade.path.control = root + 0.68F * leaning(0.55F * lean);
  blade.path.end = blade.path.control + (0.32F + 0.15F * lean) * leaning(1.9F * lean);
  return blade;
}

/// Its blades go to each of the crowns in turn, so that any first few show them all. Later crowns are smaller.
Parts growClumps(std::span<const vec3> crowns, const Clump& clump, Random& random) {
  Parts blades;
  for (int i = 0; i < clump.blades; ++i) {
    const size_t crown = i % crowns.size();
    const float outwards = std::sqrt(random.unit());
    const float angle = random.between(0, 2 * kPi);
    const vec3 root = crowns[crown] + levelAt(angle) * (clump.crown * outwards);
    const float height = clump.height * random.between(0.6F, 1) * (1 - 0.35F * crown / crowns.size());
    const float lean = clump.lean * outwards * random.between(0.3F, 1.3F) + 0.03F;
    const float heading = angle + random.between(-0.7F, 0.7F);
    Blade blade = fountaining(root, heading, height, lean);
    blade.across = levelAt(heading - kPi / 2 + random.between(-0.6F, 0.6F));
    blade.width = clump.width * random.between(0.7F, 1.3F);
    blade.segments = clump.segments;
    // The dead blades are the old ones, in a skirt round the living.
    colourBlade(blade, clump.green, 2 * clump.dryShare * outwards * outwards * outwards, random);
    blades.push_back({blade, root, glm::fract(0.37F * crown + 0.25F * random.unit())});
  }
  return blades;
}

std::vector<vec3> spreadCrowns(int count, float radius, Random& random) {
  const float turn = random.between(0, 2 * kPi);
  std::vector<vec3> crowns(count);
  for (int i = 0; i < count; ++i)
    crowns[i] = levelAt(turn + kGoldenAngle * i) * (radius * std::sqrt((i + 0.3F) / count));
  return crowns;
}

/// `extras` are heads and broad leaves, which the two finest levels have whole, and the third in part.
std::vector<Parts> clumpLevels(const Parts& blades, const Parts& extras) {
  return {joined({blades, extras}),
          joined({firstOf(blades, blades.size() / 2, 3), firstOf(extras, extras.size(), 3)}),
          joined({firstOf(blades, blades.size() / 4, 2), firstOf(extras, extras.size() / 3, 2)}),
          firstOf(blades, 40, 2),
          firstOf(blades, 20, 2),
          firstOf(blades, 20, 1)};
}

void addRosette(Parts& parts, const vec3& foot, float length, float width, Random& random) {
  const float phase = random.unit();
  for (int i = 0; i < 10; ++i) {
    const float height = length * random.between(0.6F, 1);
    Blade leaf = fountaining(foot, 7 * phase + kGoldenAngle * i, height, 0.55F + 0.09F * i);
    leaf.across = glm::normalize(leaf.across + kSkyward * random.between(-0.25F, 0.25F));
    // The blade stands on a bare stalk.
    const Curve whole = leaf.path;
    leaf.path = {whole.at(0.22F), glm::mix(whole.control, whole.end, 0.22F), whole.end};
    parts.push_back({{{foot, whole.at(0.14F), whole.at(0.32F)},
                      leaf.across,
                      0.012F,
                      BladeOutline::Tapered,
                      1,
                      kGrassColours[0],
                      kGrassColours[1]},
                     foot,
                     phase});
    leaf.outline = BladeOutline::Oval;
    leaf.segments = 6;
    leaf.width = width * height / length;
    leaf.rootColour = vec3(0.045F, 0.095F, 0.028F) * random.between(0.8F, 1.2F);
    leaf.tipColour = i == 9 ? vec3(0.13F, 0.075F, 0.035F) : 1.25F * leaf.rootColour;
    parts.push_back({leaf, foot, phase});
  }
}

/// Common reed's leaves, which stream from its canes to one side.
void addFlags(Parts& parts, const PlantPart& cane, Random& random) {
  for (int i = 0; i < 6; ++i) {
    const vec3 out = levelAt(random.between(-1.5F, 1.5F) + (i % 3 == 0 ? kPi : 0));
    const float length = random.between(0.2F, 0.34F);
    const vec3 base = cane.blade.path.at(0.25F + 0.115F * i + 0.08F * cane.phase);
    const vec3 tip = base + (0.85F * out + kSkyward * random.between(-0.1F, 0.6F)) * length;
    const Blade flag{{base, base + (0.35F * out + 0.45F * kSkyward) * length, tip},
                     glm::cross(out, kSkyward),
                     0.02F,
                     BladeOutline::Oval,
                     4,
                     cane.blade.tipColour * 0.85F,
                     cane.blade.tipColour};
    parts.push_back({flag, cane.foot, cane.phase});
  }
}

/// A brown spindle near the top of a stem, as crossed blades.
void addSpike(Parts& parts, const PlantPart& stem, vec2 span, float width, const vec3& colour) {
  const Curve& path = stem.blade.path;
  for (const float angle : {0.0F, kPi / 2}) {
    const Curve part{path.at(span.x), path.at((span.x + span.y) / 2), path.at(span.y)};
    parts.push_back(
        {{part, levelAt(angle + 6 * stem.phase), width, BladeOutline::Oval, 4, colour, colour}, stem.foot, stem.phase});
  }
}

}  // namespace

Plant growGrass(Random& random, int variant) {
  constexpr float kRadius = 0.76F;
  const Sward& sward = kSwards[variant];
  const float turn = random.between(0, 2 * kPi);
  const uint32_t tuftSeed = random.bits();
  Parts blades;
  for (int i = 0; i < 860; ++i) {
    Random tuft(hash(tuftSeed, i % sward.tufts));
    const vec3 crown = spreadInDisc(i % sward.tufts, kRadius, turn);
    const float angle = random.between(0, 2 * kPi);
    const vec3 root = crown + levelAt(angle) * random.between(0.005F, 0.06F);
    // Neighbouring tufts share their vigour and the way they lie, which gives the meadow hummocks and partings.
    const vec2 place = 2.2F * vec2(crown.x, crown.z);
    const float vigour = glm::clamp(0.2F + 0.9F * gradientNoise(place, tuftSeed) + 0.6F * tuft.unit(), 0.0F, 1.0F);
    const vec3 laid = levelAt(turn + 4 * gradientNoise(0.6F * place, tuftSeed + 1)) * sward.lodging;
    const vec3 lean = levelAt(angle) * glm::mix(0.12F, 1.15F, std::pow(random.unit(), 1.3F)) + laid;
    const float heading = std::atan2(lean.z, lean.x);
    const float height =
        std::max(glm::mix(sward.height.x, sward.height.y, vigour) * random.between(0.55F, 1.05F), 0.14F);
    Blade blade = arching(root, heading, height, std::min(glm::length(lean), 1.15F));
    blade.across = levelAt(heading - kPi / 2 + random.between(-0.7F, 0.7F));
    blade.width = random.between(sward.width.x, sward.width.y);
    blade.segments = height > 0.22F ? 3 : 2;
    colourBlade(blade, pickColour(tuft, kGrassColours, 0.15F) * sward.tint, sward.dryShare, random);
    blades.push_back({blade, root, glm::fract(tuft.unit() + 0.15F * random.unit())});
  }

  Plant plant{.levels = {firstOf(blades, variant == 0 ? 860 : 800, 3), firstOf(blades, 480, 2), firstOf(blades, 200, 2),
                         firstOf(blades, 180, 1), firstOf(blades, 64, 1), firstOf(blades, 24, 1)},
              .reach = 0.6F,
              .groundOcclusion = 0.3F,
              .shadeHeight = 0.28F};
  // The finest levels share their seed heads, so that none jumps when the level changes.
  const uint32_t headSeed = random.bits();
  for (int level = 0; level < 3; ++level) {
    for (int i = 0; i < (level < 2 ? sward.heads : sward.heads / 2); ++i) {
      Random head(hash(headSeed, i));
      addPanicle(plant.levels[level], spreadInDisc(200 + i, 0.9F * kRadius, turn), sward.panicle, 16 >> level, head);
    }
  }
  return plant;
}

Plant growTussocks(Random& random, int variant) {
  // Hair grass, moor grass that is mostly last year's, cock's-foot with dock, and fescue with plantain.
  constexpr std::array<Clump, 4> kClumps{{{480, 0.09F, 0.85F, 1.3F, 0.0065F, 4, 0.18F, {0.048F, 0.095F, 0.035F}},
                                          {490, 0.1F, 0.8F, 1.4F, 0.007F, 4, 0.7F, {0.085F, 0.125F, 0.04F}},
                                          {400, 0.07F, 0.75F, 1.15F, 0.01F, 4, 0.15F, {0.06F, 0.115F, 0.045F}},
                                          {420, 0.06F, 0.66F, 1.35F, 0.006F, 4, 0.35F, {0.07F, 0.115F, 0.04F}}}};
  constexpr Panicle kPlume{1, 0.24F, 0.7F, {0.055F, 0.003F}, {0.25F, 0.23F, 0.18F}};
  const std::vector<vec3> crowns = spreadCrowns(variant == 3 ? 3 : 2, 0.3F, random);
  const Parts blades = growClumps(crowns, kClumps[variant], random);
  Parts extras;
  if (variant >= 2) {
    const bool dock = variant == 2;
    for (const vec3& foot : spreadCrowns(5, 0.5F, random))
      addRosette(extras, foot, dock ? 0.52F : 0.38F, dock ? 0.13F : 0.055F, random);
  }
  constexpr Panicle kDockSeed{0.95F, 0.4F, 0.35F, {0.08F, 0.008F}, {0.055F, 0.038F, 0.024F}};
  for (int i = 0; i < (variant < 2 ? 14 : 5); ++i)
    addPanicle(extras, blades[i].foot, variant == 2 ? kDockSeed : kPlume, 22, random);
  return {.levels = clumpLevels(blades, extras), .reach = 0.9F, .groundOcclusion = 0.25F, .shadeHeight = 0.4F};
}

Plant growReeds(Random& random, int variant) {
  // Common reed, soft rush, pond sedge and reedmace.
  constexpr std::array<Clump, 4> kClumps{{{170, 0.2F, 1.6F, 0.2F, 0.008F, 3, 0.3F, {0.075F, 0.125F, 0.055F}},
                                          {620, 0.1F, 1.05F, 0.55F, 0.0055F, 3, 0.2F, {0.04F, 0.082F, 0.028F}},
                                          {390, 0.08F, 1.2F, 1, 0.012F, 5, 0.22F, {0.075F, 0.125F, 0.036F}},
                                          {260, 0.11F, 1.6F, 0.45F, 0.018F, 6, 0.22F, {0.06F, 0.11F, 0.045F}}}};
  const Clump& clump = kClumps[variant];
  const Parts blades =
      growClumps(spreadCrowns(variant == 1 ? 3 : 7, variant == 1 ? 0.26F : 0.38F, random), clump, random);
  constexpr vec3 kBrown(0.055F, 0.032F, 0.02F);
  Parts extras;
  if (variant == 0) {
    constexpr Panicle kPlume{1.62F, 0.13F, 0.5F, {0.09F, 0.007F}, {0.13F, 0.095F, 0.08F}};
    for (int i = 0; i < 70; ++i) {
      addFlags(extras, blades[i], random);
      if (i % 6 == 0) addPanicle(extras, blades[i].foot, kPlume, 20, random);
    }
  } else if (variant == 3) {
    for (int i = 0; i < 8; ++i) {
      const float height = random.between(1.2F, 1.55F);
      PlantPart stem = stalk(blades[i].foot, random, height, 0.08F, 4, kStrawColours[0]);
      stem.blade.width = 0.012F;
      extras.push_back(stem);
      addSpike(extras, stem, {0.74F, 0.92F}, 0.028F, 0.6F * kBrown);
    }
  } else {
    for (int i = 0; i < 35; ++i) addSpike(extras, blades[i], {0.76F, 0.82F}, 0.011F, 1.6F * kBrown);
  }
  return {.levels = clumpLevels(blades, extras), .reach = 1.5F, .groundOcclusion = 0.3F, .shadeHeight = 0.6F};
}

}  // namespace sylva
