#include "foliage/plants.h"

#include <algorithm>

namespace sylva {
namespace {

constexpr vec3 kUp(0, 1, 0);
constexpr float kGoldenAngle = 2.39996F;

using Parts = std::vector<PlantPart>;

vec3 levelAt(float angle) { return {std::cos(angle), 0, std::sin(angle)}; }

/// The `index`th of a sequence of points in a disc, thinning towards its edge. Any first few are evenly spread.
vec3 spreadInDisc(int index, float radius, float turn) {
  const float share = glm::fract(0.5F + 0.754878F * index);
  const float angle = turn + 2 * kPi * glm::fract(0.56984F * index);
  return levelAt(angle) * (radius * std::sqrt(1 - std::pow(1 - share, 0.6F)));
}

/// A blade that rises from `root` to about `height`, and arches over by `lean` of that.
Blade arching(const vec3& root, float angle, float height, float lean) {
  const vec3 out = levelAt(angle) * (height * lean);
  const float sag = 0.3F * lean * lean;
  return {.path = {root, root + 0.2F * out + kUp * (height * (0.62F + 1.6F * sag)),
                   root + out + kUp * (height * (1 - sag))},
          .across = levelAt(angle - kPi / 2)};
}

/// An oval leaf or petal from `base` to `base + midrib`, domed upwards.
Blade oval(const vec3& base, const vec3& midrib, float width, int segments, const vec3& colour) {
  const vec3 across = glm::normalize(glm::cross(midrib, kUp));
  const vec3 dome = kUp * (0.22F * glm::length(midrib));
  return {{base, base + 0.5F * midrib + dome, base + midrib},
          across,
          width,
          Outline::Oval,
          segments,
          colour * 0.9F,
          colour * 1.1F};
}

PlantPart stalk(const vec3& foot, Random& random, float height, float lean, int segments, const vec3& colour) {
  PlantPart part{arching(foot, random.between(0, 2 * kPi), height, lean), foot, random.unit()};
  part.blade.width = 0.0035F;
  part.blade.segments = segments;
  part.blade.rootColour = kGrassColours[1];
  part.blade.tipColour = colour;
  return part;
}

/// Leaves or petals in a ring round the top of a stalk.
struct Whorl {
  int count;
  float length;
  float width;
  /// The slope at which they leave the stalk.
  float lift;
  int segments;
  vec3 colour;
  float height = 1;
};

void addWhorl(Parts& parts, const PlantPart& stem, const Whorl& whorl, Random& random) {
  const float turn = random.between(0, 2 * kPi);
  const vec3 tip = levelAt(random.between(0, 2 * kPi)) * 0.35F;
  for (int i = 0; i < whorl.count; ++i) {
    const vec3 out = levelAt(turn + 2 * kPi * (i + random.between(-0.1F, 0.1F)) / whorl.count);
    const float slope = whorl.lift + glm::dot(out, tip) + random.between(-0.15F, 0.15F);
    const float size = random.between(0.85F, 1.1F);
    Blade leaf = oval(stem.blade.path.at(whorl.height), glm::normalize(out + kUp * slope) * (whorl.length * size),
                      whorl.width * size, whorl.segments, whorl.colour * random.between(0.9F, 1.1F));
    leaf.across = glm::normalize(leaf.across + kUp * random.between(-0.35F, 0.35F));
    parts.push_back({leaf, stem.foot, stem.phase});
  }
}

/// A flowering stem of grass: a straw with a loose head of spikelets.
void addSeedHead(Parts& parts, const vec3& foot, int spikelets, Random& random) {
  const vec3 colour = glm::mix(pickColour(random, kStrawColours, 0.15F), kGrassColours[2], 0.45F);
  const float height = random.between(0.5F, 0.68F);
  const PlantPart straw = stalk(foot, random, height, 0.22F, 3, colour);
  parts.push_back(straw);
  for (int i = 0; i < spikelets; ++i) {
    const float t = 0.97F - 0.045F * i;
    const vec3 base = straw.blade.path.at(t);
    const vec3 out = levelAt(7 * straw.phase + kGoldenAngle * i);
    const vec3 run = (straw.blade.path.heading(t) + out * (0.12F + 0.1F * i)) * 0.045F;
    const Blade spikelet{
        {base, base + 0.5F * run, base + run}, glm::cross(out, kUp), 0.007F, Outline::Oval, 2, colour, colour};
    parts.push_back({spikelet, foot, straw.phase});
  }
}

Parts firstOf(const Parts& parts, size_t count, int segments) {
  Parts kept(parts.begin(), parts.begin() + std::min(count, parts.size()));
  for (PlantPart& part : kept) part.blade.segments = std::min(part.blade.segments, segments);
  return kept;
}

struct Frond {
  Blade rachis;
  float pinnaLength;
  float phase;
};

/// Where along a frond its pinnae start.
constexpr float kStipe = 0.2F;

void addPinnae(Parts& parts, const Frond& frond, int pairs, bool toothed) {
  const Curve& path = frond.rachis.path;
  for (int i = 0; i < 2 * pairs; ++i) {
    const float side = i % 2 == 0 ? 1 : -1;
    const int pair = i / 2;
    const float place = (pair + 0.5F + 0.2F * side) / pairs;
    const float t = glm::mix(kStipe, 1.0F, place);
    const vec3 along = path.heading(t);
    const vec3 top = glm::normalize(glm::cross(along, frond.rachis.across));
    const float wobble = unitFloat(hash(i, static_cast<uint32_t>(frond.phase * 1e4F))) - 0.5F;
    const float length =
        frond.pinnaLength * (0.06F + std::pow(std::sin(kPi * (0.22F + 0.78F * std::pow(place, 0.8F))), 1.2F));
    const vec3 run =
        glm::normalize(frond.rachis.across * side + along * (0.15F + 0.4F * place + 0.12F * wobble)) * length;
    const vec3 base = path.at(t);
    const float spacing = glm::distance(path.at(t - 0.01F), base) * 100 * (1 - kStipe) / pairs;
    const vec3 colour = glm::mix(frond.rachis.rootColour, frond.rachis.tipColour, place) * (1 + 0.2F * wobble);
    const Blade pinna{
        {base, base + 0.5F * run + top * (0.12F * length), base + run - top * (length * (0.15F + 0.2F * wobble))},
        glm::normalize(along + top * (0.5F * wobble)) * -side,
        std::min(1.1F * spacing, toothed ? 0.45F * length : 1),
        toothed ? Outline::Pinnate : Outline::Tapered,
        toothed ? std::clamp(static_cast<int>(length / 0.0115F), 2, 9) : 1,
        colour * 0.92F,
        colour * 1.12F};
    parts.push_back({pinna, vec3(0), frond.phase});
  }
}

}  // namespace

Plant growGrass(Random& random) {
  constexpr int kTufts = 131;
  constexpr float kRadius = 0.76F;
  const float turn = random.between(0, 2 * kPi);
  const uint32_t tuftSeed = random.bits();
  Parts blades;
  for (int i = 0; i < 900; ++i) {
    Random tuft(hash(tuftSeed, i % kTufts));
    const float angle = random.between(0, 2 * kPi);
    const vec3 root = spreadInDisc(i % kTufts, kRadius, turn) + levelAt(angle) * random.between(0.005F, 0.05F);
    const float tallest = glm::mix(0.27F, 0.58F, std::pow(tuft.unit(), 1.6F));
    const float height = std::max(tallest * random.between(0.55F, 1.05F), 0.2F);
    Blade blade = arching(root, angle, height, glm::mix(0.12F, 0.95F, std::pow(random.unit(), 1.5F)));
    blade.across = levelAt(angle - kPi / 2 + random.between(-0.7F, 0.7F));
    blade.width = random.between(0.007F, 0.012F);
    blade.segments = height > 0.31F ? 3 : 2;
    const vec3 green = pickColour(tuft, kGrassColours, 0.12F) * random.between(0.85F, 1.15F);
    const bool dry = random.unit() < 0.055F;
    blade.rootColour = dry ? kStrawColours[0] * 0.7F : green * vec3(0.8F, 0.85F, 0.85F);
    blade.tipColour = dry ? pickColour(random, kStrawColours, 0.15F) : green * vec3(1.4F, 1.22F, 1.15F);
    blades.push_back({blade, root, glm::fract(tuft.unit() + 0.15F * random.unit())});
  }

  Plant plant{.levels = {blades, firstOf(blades, 480, 2), firstOf(blades, 200, 2), firstOf(blades, 180, 1),
                         firstOf(blades, 64, 1), firstOf(blades, 24, 1)},
              .reach = 0.6F,
              .groundOcclusion = 0.3F,
              .shadeHeight = 0.28F};
  // The finest levels share their seed heads and flowers, so that none jumps when the level changes.
  const uint32_t headSeed = random.bits();
  constexpr std::array<vec3, 3> kPetals{{{0.75F, 0.74F, 0.66F}, {0.75F, 0.55F, 0.03F}, {0.75F, 0.74F, 0.66F}}};
  for (int level = 0; level < 3; ++level) {
    for (int i = 0; i < 36 >> level; ++i) {
      Random head(hash(headSeed, i));
      const vec3 foot = spreadInDisc(200 + i, 0.9F * kRadius, turn);
      if (i % 9 != 4) {
        addSeedHead(plant.levels[level], foot, 5 - level, head);
        continue;
      }
      const float height = head.between(0.3F, 0.45F);
      const PlantPart stem = stalk(foot, head, height, 0.15F, 2, kGrassColours[1]);
      plant.levels[level].push_back(stem);
      addWhorl(plant.levels[level], stem, {6 - level, 0.014F, 0.011F, 0.4F, 2, kPetals[i / 9 % 3]}, head);
    }
  }
  return plant;
}

Plant growFern(Random& random) {
  constexpr std::array<vec3, 3> kColours{{{0.045F, 0.098F, 0.028F}, {0.062F, 0.122F, 0.03F}, {0.09F, 0.145F, 0.034F}}};
  constexpr int kFronds = 12;
  const float turn = random.between(0, 2 * kPi);
  Plant plant{.levels = std::vector<Parts>(6), .reach = 0.9F, .groundOcclusion = 0.4F, .shadeHeight = 0.4F};
  for (int i = 0; i < kFronds; ++i) {
    // Young fronds stand in the middle, and old ones sprawl round them.
    const float age = (i + random.unit()) / kFronds;
    const float angle = turn + kGoldenAngle * i + random.between(-0.2F, 0.2F);
    const vec3 out = levelAt(angle);
    const vec3 side = levelAt(angle - kPi / 2);
    const float reach = glm::mix(0.36F, 0.68F, std::sqrt(age)) * random.between(0.9F, 1.05F);
    const float height = glm::mix(0.68F, 0.2F, age) * random.between(0.85F, 1.1F);
    const Curve path{0.025F * out, out * (0.3F * reach) + kUp * (height + 0.3F * age),
                     out * reach + kUp * height + side * random.between(-0.1F, 0.1F)};
    const vec3 green = pickColour(random, kColours, 0.18F);
    const vec3 colour =
        i + 1 == kFronds ? glm::mix(green, vec3(0.15F, 0.085F, 0.03F), std::sqrt(random.unit())) : green;
    const vec3 across = glm::normalize(side + kUp * random.between(-0.45F, 0.45F));
    const Frond frond{{path, across, 0.006F, Outline::Tapered, 7, colour, colour * vec3(1.3F, 1.18F, 1)},
                      random.between(0.1F, 0.13F),
                      random.unit()};

    constexpr std::array<int, 4> kPairs{27, 27, 10, 4};
    for (size_t level = 0; level < plant.levels.size(); ++level) {
      Blade axis = frond.rachis;
      if (level < 2) {
        axis.rootColour = {0.1F, 0.075F, 0.03F};
        plant.levels[level].push_back({axis, vec3(0), frond.phase});
      }
      if (level < kPairs.size()) {
        addPinnae(plant.levels[level], frond, kPairs[level], level == 0);
      } else {
        axis.outline = Outline::Oval;
        axis.width = frond.pinnaLength;
        axis.segments = level == 4 ? 3 : 2;
        plant.levels[level].push_back({axis, vec3(0), frond.phase});
      }
    }
  }
  return plant;
}

Plant growHerbs(Random& random) {
  constexpr std::array<vec3, 3> kColours{{{0.036F, 0.082F, 0.028F}, {0.058F, 0.115F, 0.03F}, {0.09F, 0.15F, 0.036F}}};
  const float turn = random.between(0, 2 * kPi);
  Parts stems;
  Parts leaves;
  Parts petals;
  for (int i = 0; i < 135; ++i) {
    const vec3 foot = spreadInDisc(i, 0.53F, turn) + jitter(random) * vec3(0.04F, 0, 0.04F);
    const vec3 colour = pickColour(random, kColours, 0.12F);
    const float size = random.between(0.7F, 1.2F);
    const float kind = random.unit();
    if (kind < 0.3F) {  // dog's mercury: tiers of pointed leaves
      stems.push_back(stalk(foot, random, 0.21F * size, 0.25F, 2, colour));
      addWhorl(leaves, stems.back(), {4, 0.065F * size, 0.03F * size, 0.3F, 4, colour * 1.1F}, random);
      addWhorl(leaves, stems.back(), {3, 0.085F * size, 0.038F * size, 0, 4, colour * 0.85F, 0.62F}, random);
    } else if (kind < 0.9F) {  // wood sorrel: three broad leaflets
      stems.push_back(stalk(foot, random, 0.085F * size, 0.4F, 1, colour));
      addWhorl(leaves, stems.back(), {3, 0.036F * size, 0.036F * size, -0.05F, 4, colour * 1.15F}, random);
    } else {  // wood anemone: a ruff of narrow leaves, and on some a flower
      stems.push_back(stalk(foot, random, 0.17F * size, 0.2F, 2, colour));
      addWhorl(leaves, stems.back(), {7, 0.055F * size, 0.017F * size, 0.1F, 3, colour, 0.65F}, random);
      if (kind > 0.97F) addWhorl(petals, stems.back(), {6, 0.016F, 0.011F, 0.45F, 3, {0.72F, 0.72F, 0.66F}}, random);
    }
  }

  Plant plant{.reach = 0.6F, .groundOcclusion = 0.5F, .shadeHeight = 0.16F};
  for (const int segments : {4, 2}) {
    Parts level = firstOf(leaves, leaves.size(), segments);
    for (const Parts& more : {firstOf(petals, petals.size(), segments), firstOf(stems, stems.size(), segments / 2)}) {
      level.insert(level.end(), more.begin(), more.end());
    }
    plant.levels.push_back(level);
  }
  // A leaf that stands for several grows in length as well as width, so that it stays the shape of a leaf.
  for (const size_t count : {220, 85, 32, 12}) {
    const float growth = std::sqrt(static_cast<float>(leaves.size()) / count);
    Parts& level = plant.levels.emplace_back();
    for (size_t i = 0; i < count; ++i) {
      PlantPart part = leaves[i * leaves.size() / count];
      const vec3 centre = part.blade.path.at(0.5F);
      for (vec3* point : {&part.blade.path.start, &part.blade.path.control, &part.blade.path.end}) {
        *point = centre + (*point - centre) * vec3(growth, std::sqrt(growth), growth);
      }
      part.blade.width *= growth;
      part.blade.segments = 2;
      level.push_back(part);
    }
  }
  return plant;
}

}  // namespace sylva
