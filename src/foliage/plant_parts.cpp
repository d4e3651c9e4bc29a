#include "foliage/plant_parts.h"

#include <algorithm>

namespace sylva {

vec3 spreadInDisc(int index, float radius, float turn) {
  const float share = glm::fract(0.5F + 0.754878F * index);
  const float angle = turn + 2 * kPi * glm::fract(0.56984F * index);
  return levelAt(angle) * (radius * std::sqrt(1 - std::pow(1 - share, 0.6F)));
}

Blade arching(const vec3& root, float angle, float height, float lean) {
  const vec3 out = levelAt(angle) * (height * lean);
  const float sag = 0.3F * lean * lean;
  return {.path = {root, root + 0.2F * out + kSkyward * (height * (0.62F + 1.6F * sag)),
                   root + out + kSkyward * (height * (1 - sag))},
          .across = levelAt(angle - kPi / 2)};
}

Blade oval(const vec3& base, const vec3& midrib, float width, int segments, const vec3& colour) {
  const vec3 across = glm::normalize(glm::cross(midrib, kSkyward));
  const vec3 dome = kSkyward * (0.16F * glm::length(midrib));
  return {{base, base + 0.5F * midrib + dome, base + midrib},
          across,
          width,
          BladeOutline::Oval,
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

void addWhorl(Parts& parts, const PlantPart& stem, const Whorl& whorl, Random& random) {
  // The slope by which the whole ring is tipped.
  constexpr float kTipping = 0.35F;
  const float turn = random.between(0, 2 * kPi);
  const vec3 tip = levelAt(random.between(0, 2 * kPi)) * kTipping;
  for (int i = 0; i < whorl.count; ++i) {
    const vec3 out = levelAt(turn + 2 * kPi * (i + random.between(-0.1F, 0.1F)) / whorl.count);
    const float slope = whorl.lift + glm::dot(out, tip) + random.between(-0.15F, 0.15F);
    const float size = random.between(0.85F, 1.1F);
    Blade leaf = oval(stem.blade.path.at(whorl.height), glm::normalize(out + kSkyward * slope) * (whorl.length * size),
                      whorl.width * size, whorl.segments, whorl.colour * random.between(0.9F, 1.1F));
    leaf.outline = whorl.outline;
    leaf.across = glm::normalize(leaf.across + kSkyward * random.between(-0.35F, 0.35F));
    parts.push_back({leaf, stem.foot, stem.phase});
  }
}

Parts firstOf(const Parts& parts, size_t count, int segments) {
  Parts kept(parts.begin(), parts.begin() + std::min(count, parts.size()));
  for (PlantPart& part : kept) part.blade.segments = std::min(part.blade.segments, segments);
  return kept;
}

Parts enlarged(const Parts& leaves, size_t count) {
  const float growth = std::sqrt(static_cast<float>(leaves.size()) / count);
  Parts kept;
  for (size_t i = 0; i < count; ++i) {
    PlantPart part = leaves[i * leaves.size() / count];
    Curve& path = part.blade.path;
    const vec3 centre = path.at(0.5F);
    for (vec3* point : {&path.start, &path.control, &path.end}) {
      *point = centre + (*point - centre) * vec3(growth, 1, growth);
    }
    part.blade.width *= growth;
    part.blade.segments = 2;
    kept.push_back(part);
  }
  return kept;
}

Parts joined(std::initializer_list<Parts> groups) {
  Parts all;
  for (const Parts& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

}  // namespace sylva
