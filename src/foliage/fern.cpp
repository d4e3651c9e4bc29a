#include <algorithm>

#include "foliage/plant_parts.h"

namespace sylva {
namespace {

struct Frond {
  Blade rachis;
  float pinnaLength;
  float phase;
  /// How far a pinna's tip hangs, as a share of its length.
  float droop;
};

/// Where along a frond its pinnae start.
constexpr float kStipe = 0.14F;

void addPinnae(Parts& parts, const Frond& frond, int pairs, BladeOutline outline) {
  const bool toothed = outline != BladeOutline::Tapered;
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
        glm::normalize(frond.rachis.across * side + along * (0.15F + 0.4F * place + 0.22F * wobble)) * length;
    const vec3 base = path.at(t);
    const float spacing = glm::distance(path.at(t - 0.01F), base) * 100 * (1 - kStipe) / pairs;
    const vec3 colour = glm::mix(frond.rachis.rootColour, frond.rachis.tipColour, place) * (1 + 0.4F * wobble);
    const Blade pinna{
        {base, base + 0.5F * run + top * (0.12F * length),
         base + run - top * (length * (0.15F + 0.2F * wobble)) - kSkyward * (length * frond.droop * (1 + wobble))},
        glm::normalize(along + top * (0.9F * wobble)) * -side,
        std::min(spacing, toothed ? 0.4F * length : 1),
        outline,
        toothed ? std::clamp(static_cast<int>(length / 0.0085F), 2, 13) : 1,
        colour * 0.92F,
        colour * 1.12F};
    parts.push_back({pinna, vec3(0), frond.phase});
  }
}

}  // namespace

Plant growFern(Random& random, int variant) {
  // From a shuttlecock to a sprawl.
  constexpr std::array kUprightness{1.0F, 0.7F, 1.12F, 0.85F};
  constexpr std::array<vec3, 3> kColours{
      {{0.034F, 0.073F, 0.029F}, {0.048F, 0.094F, 0.031F}, {0.068F, 0.114F, 0.034F}}};
  constexpr int kFronds = 12;
  const float turn = random.between(0, 2 * kPi);
  Plant plant{
      .levels = std::vector<Parts>(7), .reach = 0.9F, .groundOcclusion = 0.4F, .shadeHeight = 0.4F, .wholeLevels = 2};
  for (int i = 0; i < kFronds; ++i) {
    // Young fronds stand in the middle, and old ones sprawl round them.
    const float age = (i + random.unit()) / kFronds;
    const float angle = turn + kGoldenAngle * i + random.between(-0.2F, 0.2F);
    const vec3 out = levelAt(angle);
    const vec3 side = levelAt(angle - kPi / 2);
    const float reach = glm::mix(0.36F, 0.68F, std::sqrt(age)) * random.between(0.9F, 1.05F);
    const float height = kUprightness[variant] * glm::mix(0.68F, 0.2F, age) * random.between(0.85F, 1.1F);
    const Curve path{0.04F * age * out, out * (0.36F * reach) + kSkyward * (1.15F * height + 0.3F * age),
                     out * reach + kSkyward * (0.86F * height) + side * random.between(-0.2F, 0.2F)};
    const vec3 green = pickColour(random, kColours, 0.18F);
    const vec3 colour = i + 1 + variant % 2 >= kFronds
                            ? glm::mix(green, vec3(0.105F, 0.068F, 0.034F), std::sqrt(random.unit()))
                            : green;
    const vec3 across = glm::normalize(side + kSkyward * random.between(-0.45F, 0.45F));
    const Frond frond{{path, across, 0.006F, BladeOutline::Tapered, 7, colour, colour * vec3(1.3F, 1.18F, 1)},
                      random.between(0.1F, 0.13F),
                      random.unit(),
                      glm::mix(0.08F, 0.4F, age)};

    constexpr std::array kPairs{24, 24, 24, 10, 4};
    for (size_t level = 0; level < plant.levels.size(); ++level) {
      Blade axis = frond.rachis;
      if (level < 3) {
        axis.rootColour = {0.022F, 0.022F, 0.012F};
        plant.levels[level].push_back({axis, vec3(0), frond.phase});
      }
      if (level < kPairs.size()) {
        addPinnae(plant.levels[level], frond, kPairs[level],
                  level == 0   ? BladeOutline::Pinnatifid
                  : level == 1 ? BladeOutline::Pinnate
                               : BladeOutline::Tapered);
      } else {
        axis.outline = BladeOutline::Oval;
        axis.width = frond.pinnaLength;
        axis.segments = level == 5 ? 3 : 2;
        plant.levels[level].push_back({axis, vec3(0), frond.phase});
      }
    }
  }
  return plant;
}

}  // namespace sylva
