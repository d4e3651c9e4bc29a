#include "foliage/plant_parts.h"

namespace sylva {
namespace {

constexpr vec3 kWhite(0.66F, 0.66F, 0.62F);

struct Bed {
  Parts stems;
  Parts leaves;
  Parts petals;

  const PlantPart& addStem(const vec3& foot, float height, float lean, Random& random) {
    PlantPart& stem =
        stems.emplace_back(stalk(foot, random, height, lean, height > 0.1F ? 2 : 1, {0.05F, 0.075F, 0.028F}));
    stem.blade.rootColour = {0.04F, 0.04F, 0.022F};
    return stem;
  }
};

/// Even in summer, a few plants have yellowed and a few are brown.
vec3 aged(const vec3& green, Random& random) {
  constexpr vec3 kYellowed(0.17F, 0.15F, 0.04F);
  constexpr vec3 kWithered(0.1F, 0.06F, 0.03F);
  const float age = random.unit();
  const vec3 colour = glm::mix(green, kYellowed, 0.7F * glm::smoothstep(0.7F, 1.0F, age));
  return (age > 0.96F ? kWithered : colour) * random.between(0.75F, 1.2F);
}

void addMercury(Bed& bed, const vec3& foot, float size, Random& random) {
  const vec3 colour = aged({0.046F, 0.085F, 0.034F}, random);
  const PlantPart& stem = bed.addStem(foot, 0.23F * size, 0.3F, random);
  addWhorl(bed.leaves, stem, {2, 0.06F * size, 0.028F * size, 0.55F, 4, colour * 1.3F}, random);
  addWhorl(bed.leaves, stem, {3, 0.095F * size, 0.046F * size, 0.1F, 4, colour, 0.85F, BladeOutline::Toothed}, random);
  addWhorl(bed.leaves, stem, {2, 0.085F * size, 0.042F * size, -0.1F, 4, colour * 0.85F, 0.45F}, random);
}

void addSorrel(Bed& bed, const vec3& foot, float size, Random& random) {
  const vec3 colour = aged({0.082F, 0.128F, 0.04F}, random);
  const PlantPart& stem = bed.addStem(foot, 0.07F * size * size, 0.5F, random);
  addWhorl(bed.leaves, stem, {3, 0.03F * size, 0.036F * size, -0.2F, 4, colour, 1, BladeOutline::Notched}, random);
  if (random.unit() < 0.03F)
    addWhorl(bed.petals, bed.addStem(foot, 0.12F, 0.3F, random), {5, 0.013F, 0.009F, 0.7F, 3, kWhite}, random);
}

void addViolet(Bed& bed, const vec3& foot, float size, Random& random) {
  const vec3 colour = aged({0.058F, 0.1F, 0.034F}, random);
  const PlantPart& stem = bed.addStem(foot, 0.1F * size, 0.6F, random);
  addWhorl(bed.leaves, stem, {1, 0.058F * size, 0.06F * size, -0.1F, 4, colour, 1, BladeOutline::Heart}, random);
}

void addIvy(Bed& bed, const vec3& foot, float size, Random& random) {
  constexpr std::array<vec3, 3> kColours{{{0.026F, 0.048F, 0.026F}, {0.037F, 0.065F, 0.03F}, {0.07F, 0.1F, 0.036F}}};
  const vec3 colour = pickColour(random, kColours, 0.15F);
  const PlantPart& stem = bed.addStem(foot, 0.065F * size * size + 0.01F, 0.6F, random);
  addWhorl(bed.leaves, stem, {1, 0.065F * size, 0.078F * size, -0.05F, 4, colour, 1, BladeOutline::Lobed}, random);
}

void addAnemone(Bed& bed, const vec3& foot, float size, Random& random) {
  const vec3 colour = aged({0.056F, 0.094F, 0.038F}, random);
  const PlantPart& stem = bed.addStem(foot, 0.19F * size, 0.25F, random);
  addWhorl(bed.leaves, stem, {3, 0.06F * size, 0.055F * size, 0.05F, 4, colour, 0.62F, BladeOutline::Lobed}, random);
  if (random.unit() < 0.4F) addWhorl(bed.petals, stem, {6, 0.017F, 0.011F, 0.45F, 3, kWhite}, random);
}

void addRamsons(Bed& bed, const vec3& foot, float size, Random& random) {
  const float phase = random.unit();
  for (int i = 0; i < 3; ++i) {
    const float angle = 7 * phase + kGoldenAngle * i;
    Blade leaf = arching(foot, angle, 0.2F * size, random.between(0.45F, 1.15F));
    leaf.across = glm::normalize(leaf.across + kSkyward * random.between(-0.4F, 0.4F));
    leaf.outline = BladeOutline::Oval;
    leaf.segments = 7;
    leaf.width = 0.048F * size;
    leaf.rootColour = aged({0.058F, 0.104F, 0.042F}, random);
    leaf.tipColour = leaf.rootColour * (random.unit() < 0.08F ? vec3(2.6F, 1.4F, 1.2F) : vec3(1.1F));
    bed.leaves.push_back({leaf, foot, phase});
  }
  if (phase > 0.12F) return;
  const PlantPart& stem = bed.addStem(foot, 0.27F, 0.2F, random);
  for (const float lift : {0.1F, 1.1F}) addWhorl(bed.petals, stem, {8, 0.022F, 0.005F, lift, 2, kWhite}, random);
}

Parts rounded(Parts leaves) {
  for (PlantPart& leaf : leaves) leaf.blade.segments = kRoundedSegments;
  return leaves;
}

/// One plant that carpets the patch, and another for every `sparseEvery`th place.
struct Community {
  int plants;
  void (*common)(Bed&, const vec3&, float, Random&);
  void (*sparse)(Bed&, const vec3&, float, Random&);
  int sparseEvery;
};

constexpr std::array<Community, 4> kCommunities{{{66, addMercury, addViolet, 6},
                                                 {215, addSorrel, addViolet, 6},
                                                 {205, addIvy, addAnemone, 14},
                                                 {92, addRamsons, addAnemone, 9}}};

}  // namespace

Plant growHerbs(Random& random, int variant) {
  const Community& community = kCommunities[variant];
  const float turn = random.between(0, 2 * kPi);
  Bed bed;
  for (int i = 0; i < community.plants; ++i) {
    const vec3 foot = spreadInDisc(i, 0.53F, turn) + jitter(random) * vec3(0.05F, 0, 0.05F);
    const float size = random.between(0.7F, 1.25F);
    (i % community.sparseEvery == 0 ? community.sparse : community.common)(bed, foot, size, random);
  }
  const size_t leaves = bed.leaves.size();
  return {.levels = {joined({rounded(bed.leaves), rounded(bed.petals), bed.stems}),
                     joined({bed.leaves, bed.petals, bed.stems}),
                     joined({firstOf(bed.leaves, leaves, 2), firstOf(bed.petals, bed.petals.size(), 2),
                             firstOf(bed.stems, bed.stems.size(), 1)}),
                     enlarged(bed.leaves, 170), enlarged(bed.leaves, 75), enlarged(bed.leaves, 32),
                     enlarged(bed.leaves, 12)},
          .reach = 0.6F,
          .groundOcclusion = 0.5F,
          .shadeHeight = 0.16F,
          .wholeLevels = 2};
}

}  // namespace sylva
