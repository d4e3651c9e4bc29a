#include <glm/mat3x3.hpp>

#include "foliage/plant_parts.h"

namespace sylva {
namespace {

constexpr vec3 kStemGreen(0.07F, 0.115F, 0.04F);

struct Flower {
  int plants;
  /// On each plant.
  int heads;
  float height;
  /// Of a head.
  float radius;
  vec3 colour;
  Whorl leaves;
  void (*addHead)(Parts& parts, const PlantPart& stem, const Flower& flower, Random& random);
};

/// The plane of a head at the top of a stem. Heads nod, or they would all vanish when seen from the side.
glm::mat3 faceOf(const PlantPart& stem) {
  const vec3 facing = glm::normalize(kSkyward + levelAt(40 * stem.blade.path.end.y) * (0.2F + 0.8F * stem.phase));
  const vec3 side = glm::normalize(glm::cross(facing, vec3(0, 0, 1)));
  return {side, facing, glm::cross(side, facing)};
}

/// A petal between two points in the head's own space.
void addPetal(Parts& parts, const PlantPart& stem, const vec3& from, const vec3& to, float width, int segments,
              const vec3& colour) {
  const glm::mat3 face = faceOf(stem);
  Blade petal = oval(from, to - from, width, segments, colour);
  for (vec3* point : {&petal.path.start, &petal.path.control, &petal.path.end})
    *point = stem.blade.path.end + face * *point;
  petal.across = face * petal.across;
  parts.push_back({petal, stem.foot, stem.phase});
}

void addDaisy(Parts& parts, const PlantPart& stem, const Flower& flower, Random& random) {
  constexpr int kRays = 13;
  for (int i = 0; i < kRays; ++i) {
    const vec3 tip = levelAt(2 * kPi * i / kRays) + kSkyward * random.between(-0.15F, 0.15F);
    addPetal(parts, stem, vec3(0), tip * flower.radius, 0.36F * flower.radius, 3, flower.colour);
  }
  const vec3 eye = vec3(0.36F, 0.22F, 0) * flower.radius;
  addPetal(parts, stem, eye * vec3(-1, 1, 0), eye, 2 * eye.x, 4, {0.6F, 0.4F, 0.03F});
}

void addButtercup(Parts& parts, const PlantPart& stem, const Flower& flower, Random& random) {
  const float cupping = random.between(0.4F, 0.9F);
  for (int i = 0; i < 5; ++i) {
    addPetal(parts, stem, vec3(0), (levelAt(2 * kPi * i / 5) + kSkyward * cupping) * flower.radius, flower.radius, 3,
             flower.colour);
  }
}

void addUmbel(Parts& parts, const PlantPart& stem, const Flower& flower, Random& random) {
  constexpr int kRays = 13;
  for (int i = 0; i < kRays; ++i) {
    const float out = std::sqrt((i + 0.5F) / kRays);
    const vec3 tip = (levelAt(kGoldenAngle * i) * out + kSkyward * (1 - 0.35F * out * out)) * flower.radius;
    const float turn = random.between(0, kPi);
    const vec3 half = (levelAt(turn) + kSkyward * random.between(-0.5F, 0.5F)) * (0.2F * flower.radius);
    addPetal(parts, stem, tip - half, tip + half, 0.34F * flower.radius, 2, flower.colour);
    if (i >= kRays - 5) addPetal(parts, stem, vec3(0), tip, 0.0016F, 2, kStemGreen);
  }
}

void addKnapweed(Parts& parts, const PlantPart& stem, const Flower& flower, Random& random) {
  for (int i = 0; i < 16; ++i) {
    const vec3 tip = glm::normalize(levelAt(kGoldenAngle * i) + kSkyward * (0.008F * i * i)) * flower.radius;
    addPetal(parts, stem, vec3(0), tip, 0.3F * flower.radius, 2, flower.colour * random.between(0.75F, 1.25F));
  }
  for (int i = 0; i < 3; ++i) {
    addPetal(parts, stem, kSkyward * -0.014F, levelAt(2.1F * i) * 0.005F, 0.012F, 3, {0.045F, 0.035F, 0.02F});
  }
}

/// Ox-eye daisy, meadow buttercup, cow parsley and knapweed.
constexpr std::array<Flower, 4> kFlowers{{
    {38, 1, 0.68F, 0.025F, {0.68F, 0.68F, 0.64F}, {2, 0.06F, 0.012F, 0.7F, 3, kStemGreen}, addDaisy},
    {24, 3, 0.66F, 0.013F, {0.68F, 0.5F, 0.02F}, {3, 0.05F, 0.01F, 0.5F, 3, kStemGreen}, addButtercup},
    {11,
     5,
     0.95F,
     0.04F,
     {0.62F, 0.64F, 0.56F},
     {3, 0.17F, 0.07F, 0.3F, 6, kStemGreen, 1, BladeOutline::Pinnate},
     addUmbel},
    {21, 2, 0.72F, 0.021F, {0.3F, 0.085F, 0.3F}, {2, 0.085F, 0.016F, 0.6F, 3, kStemGreen}, addKnapweed},
}};

/// A side shoot that forks from a stem and ends near its top.
PlantPart branchOf(const PlantPart& stem, Random& random) {
  PlantPart branch = stem;
  const vec3 fork = stem.blade.path.at(random.between(0.4F, 0.65F));
  const float rise = (stem.blade.path.end.y - fork.y) * random.between(0.6F, 1);
  const float angle = random.between(0, 2 * kPi);
  branch.blade.path = arching(fork, angle, rise, 0.5F).path;
  branch.blade.path.control = fork + (0.4F * levelAt(angle) + 0.45F * kSkyward) * rise;
  branch.blade.across = levelAt(angle - kPi / 2);
  branch.blade.width *= 0.75F;
  branch.blade.segments = 2;
  return branch;
}

float areaOf(const Parts& parts) {
  Mesh mesh;
  for (const PlantPart& part : parts) addBlade(mesh, part.blade);
  return surfaceArea(mesh);
}

}  // namespace

Plant growFlowers(Random& random, int variant) {
  const Flower& flower = kFlowers[variant];
  const float turn = random.between(0, 2 * kPi);
  Parts stems;
  Parts leaves;
  for (int i = 0; i < flower.plants; ++i) {
    const vec3 foot = spreadInDisc(i, 0.55F, turn) + jitter(random) * vec3(0.08F, 0, 0.08F);
    const float height = flower.height * random.between(0.62F, 1);
    const float lean = random.between(0.05F, 0.3F);
    PlantPart stem = stalk(foot, random, height, lean, 3, kStemGreen);
    stem.blade.width = 0.0065F * flower.height;
    stems.push_back(stem);
    for (int head = 1; head < flower.heads; ++head) stems.push_back(branchOf(stem, random));
    for (const float tier : {0.2F, 0.42F}) {
      Whorl whorl = flower.leaves;
      whorl.height = tier + 0.1F * stem.phase;
      addWhorl(leaves, stem, whorl, random);
    }
  }
  Parts heads;
  for (const PlantPart& stem : stems) flower.addHead(heads, stem, flower, random);

  Plant plant{.levels = {joined({stems, leaves, heads})}, .reach = 0.8F, .groundOcclusion = 0.35F, .blending = 0};
  const float headArea = areaOf(heads);
  const float greenArea = areaOf(stems) + areaOf(leaves);
  for (const size_t count : {stems.size(), stems.size() / 2, size_t{12}, size_t{6}}) {
    const bool whole = count == stems.size();
    // One square petal stands for each head, or for several.
    const vec3 half = glm::normalize(vec3(1, 0.4F, 0)) * std::sqrt(headArea / (2 * count));
    Parts spots;
    Parts green = whole ? firstOf(leaves, leaves.size(), 2) : Parts{};
    for (size_t i = 0; i < count; ++i) {
      PlantPart& stem = green.emplace_back(stems[i * stems.size() / count]);
      stem.blade.segments = whole ? 2 : 1;
      // A widened branch would hang in the air without its stem.
      if (!whole) stem.blade.path.start = stem.foot;
      addPetal(spots, stem, -half, half, 2 * glm::length(half), 2, flower.colour);
    }
    const float widening = greenArea / areaOf(green);
    for (PlantPart& part : green) part.blade.width *= widening;
    plant.levels.push_back(joined({green, spots}));
  }
  return plant;
}

}  // namespace sylva
