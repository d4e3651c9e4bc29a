#include "foliage/spray.h"

#include <algorithm>
#include <array>

namespace sylva {
namespace {

constexpr int kCoverCells = 256;
constexpr int kUnowned = -1;

float lengthOf(const Curve& path) { return glm::distance(path.start, path.end); }

}  // namespace

/// A twig that has yet to grow.
struct Spray::Twig {
  vec3 start{0};
  vec3 heading{0, 1, 0};
  float length = 0;
  /// 1 on its parent's left, -1 on its right, and 0 for the stem.
  float side = 0;
  int parent = -1;
  float tone = 0;
  float shade = 0;

  bool operator<(const Twig& other) const { return length < other.length; }
};

Spray::Spray(const Branching& branching, float width, Random& random)
    : branching_(branching), width_(width), clumpSeed_(random.bits()), cover_(kCoverCells, kCoverCells) {
  // A small card shows a slow-grown twig, whose forks are closer.
  branching_.internode = std::min(branching.internode, 0.17F * width);
  branching_.leafReach = std::min(branching.leafReach, 0.42F * width);
  branching_.room = std::min(branching.room, 0.06F * width);
  const int cells = static_cast<int>(width / branching_.room);
  Image<int> owners(cells, cells, kUnowned);

  // The longest twigs grow first, and the short ones fill what room is left.
  std::vector<Twig> waiting{{.heading = turned({0, 1, 0}, random.between(-0.1F, 0.1F))}};
  waiting[0].length = reachFrom(vec3(0), waiting[0].heading);
  while (!waiting.empty()) {
    std::pop_heap(waiting.begin(), waiting.end());
    const Twig twig = waiting.back();
    waiting.pop_back();
    grow(twig, waiting, owners, random);
  }
  loads_.resize(shoots_.size());
}

void Spray::grow(const Twig& twig, std::vector<Twig>& waiting, Image<int>& owners, Random& random) {
  const int first = static_cast<int>(shoots_.size());
  const int steps = std::max(1, static_cast<int>(twig.length / branching_.internode + 0.4F));
  const float bow = (random.between(-0.2F, 0.2F) - twig.side * branching_.sweep) / steps;
  vec3 at = twig.start;
  vec3 course = twig.heading;
  vec3 heading = course;
  for (int step = 0; step < steps; ++step) {
    course = turned(course, bow + branching_.crook * random.between(-1, 1) / std::sqrt(steps + 2.0F));
    if (twig.side == 0) {
      // The stem winds about the middle of the card.
      const float wind = 0.45F * gradientNoise(vec2(3.5F * at.y / width_, 0.5F), clumpSeed_);
      course = glm::normalize(glm::mix(course, vec3(wind - 2 * at.x / width_, 1, 0), 0.25F));
    }
    const vec3 next = turned(course, branching_.crook * random.between(0.1F, 0.8F) * (step % 2 == 0 ? 1 : -1));
    const float length = twig.length / steps * random.between(0.85F, 1.15F);
    const Curve path{at, at + glm::mix(heading, next, 0.3F) * (length / 2), at + next * length};
    if (!holds(path.end + next * (0.5F * branching_.leafReach))) break;
    const ivec2 cell = cellOf(path.end, owners.width);
    int& owner = owners.at(cell.x, cell.y);
    // Strong twigs, and some weak ones, pass over or under the one that they meet.
    const bool met = owner != kUnowned && owner != first && (step > 0 || steps == 1);
    if (met && steps - step < 5 && random.unit() < branching_.shyness) break;
    owner = first;
    const ivec2 middle = cellOf(path.at(0.5F), owners.width);
    owners.at(middle.x, middle.y) = first;
    shoots_.push_back({.path = path, .parent = step == 0 ? twig.parent : first + step - 1, .tone = twig.tone});
    at = path.end;
    heading = next;
  }

  // On a bough, foliage thrives at the tips, at the rim and in clumps. A small sprig has no shade to speak of.
  const float bough = std::min(width_ / 2, 1.0F);
  const float clumps = gradientNoise(vec2(at) / (0.22F + 0.08F * width_), clumpSeed_);
  const float rim = glm::length(vec2(at) / width_ - vec2(0, 0.35F));
  const float shade = twig.side == 0 ? -0.6F : twig.shade + bough * (1.3F * clumps - rim);
  float fromTip = 0;
  for (int i = static_cast<int>(shoots_.size()) - 1; i >= first; --i) {
    shoots_[i].fromTip = fromTip;
    shoots_[i].shade = shade + 0.5F * bough * fromTip / branching_.leafyLength;
    fromTip += lengthOf(shoots_[i].path);
  }
  fork(twig, first, waiting, random);
}

void Spray::fork(const Twig& twig, size_t first, std::vector<Twig>& waiting, Random& random) const {
  // On each side, how far back the last full-sized branch is. Until it is far enough, branches stay short.
  std::array gaps{twig.length * random.between(0.05F, 0.14F), twig.length * random.between(0.0F, 0.14F)};
  if (branching_.opposite) gaps[1] = gaps[0];
  const size_t phase = random.bits() % 2;
  for (size_t i = first; i + 1 < shoots_.size(); ++i) {
    const Shoot& shoot = shoots_[i];
    for (size_t hand = 0; hand < 2; ++hand) {
      gaps[hand] += lengthOf(shoot.path);
      if (!branching_.opposite && (i + phase) % 2 == hand) continue;
      Twig branch{.start = shoot.path.end, .side = hand == 0 ? 1.0F : -1.0F, .parent = static_cast<int>(i)};
      // The stem's branches fan out to fill the card.
      const float angle = twig.side == 0 ? glm::mix(branching_.angle, 0.95F, 0.6F) : branching_.angle;
      branch.heading = turned(shoot.path.heading(1), branch.side * angle * random.between(0.82F, 1.18F));
      branch.heading.z = branching_.depth * random.between(-1, 1);
      branch.heading = glm::normalize(branch.heading);
      const float ratio = twig.side == 0 ? 0.95F : branching_.ratio;
      branch.length =
          std::min(ratio * shoot.fromTip + 0.55F * branching_.internode, reachFrom(branch.start, branch.heading));
      if (gaps[hand] > 0.33F * branch.length) {
        gaps[hand] = 0;
        branch.length *= random.between(twig.side == 0 ? 0.86F : 0.7F, 1.08F);
      } else {
        branch.length = branching_.internode * random.between(0.5F, 1) + gaps[hand] * random.between(0.2F, 0.9F);
      }
      if (branch.length < 0.3F * branching_.internode) continue;
      branch.tone = 0.65F * twig.tone + random.between(-0.6F, 0.6F);
      // Whole boughs are not shed, or the spray would be lopsided.
      const float luck = 0.45F * (1 - glm::smoothstep(0.12F, 0.35F, branch.length / width_));
      branch.shade = twig.shade + luck * random.between(-1, 1);
      waiting.push_back(branch);
      std::push_heap(waiting.begin(), waiting.end());
    }
  }
}

float Spray::reachFrom(const vec3& start, const vec3& heading) const {
  float reach = 0;
  for (int halvings = 1; halvings <= 7; ++halvings) {
    const float step = std::ldexp(width_, -halvings);
    if (holds(start + heading * (reach + step))) reach += step;
  }
  return reach - branching_.leafReach;
}

ivec2 Spray::cellOf(vec2 point, int cells) const {
  return glm::clamp(ivec2((point / width_ + vec2(0.5F, 0)) * static_cast<float>(cells)), 0, cells - 1);
}

bool Spray::holds(vec2 point) const {
  // An ellipse, cut to a wedge at the foot.
  const vec2 place = point / width_;
  const vec2 round = (place - vec2(0, 0.49F)) / vec2(0.46F, 0.497F);
  return glm::dot(round, round) < 1 && std::abs(place.x) < 0.04F + 1.15F * place.y;
}

std::vector<const Shoot*> Spray::leafyShoots() const {
  std::vector<const Shoot*> leafy;
  for (const Shoot& shoot : shoots_) {
    if (shoot.fromTip < branching_.leafyLength) leafy.push_back(&shoot);
  }
  std::ranges::stable_sort(leafy, {}, &Shoot::shade);
  return leafy;
}

std::vector<const Shoot*> Spray::keep(const Shoot& shoot) {
  std::vector<const Shoot*> added;
  for (int i = static_cast<int>(&shoot - shoots_.data()); i >= 0; i = shoots_[i].parent) {
    if (loads_[i]++ > 0) continue;
    added.push_back(&shoots_[i]);
    const Curve& path = shoots_[i].path;
    const vec2 half = vec2(path.end - path.start) / 2.0F;
    cover(vec2(path.start) + half, half, glm::normalize(vec2(half.y, -half.x)) * (2 * branching_.twigRadius), 1);
  }
  return added;
}

void Spray::cover(vec2 centre, vec2 along, vec2 across, float opacity) {
  const vec2 extent = glm::abs(along) + glm::abs(across);
  const ivec2 low = cellOf(centre - extent, kCoverCells);
  const ivec2 high = cellOf(centre + extent, kCoverCells);
  const float area = along.x * across.y - along.y * across.x;
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const vec2 to = ((vec2(x, y) + 0.5F) / static_cast<float>(kCoverCells) - vec2(0.5F, 0)) * width_ - centre;
      const vec2 scaled(to.x * across.y - to.y * across.x, to.x * along.y - to.y * along.x);
      if (glm::dot(scaled, scaled) >= area * area) continue;
      const float gain = opacity * (1 - cover_.at(x, y));
      cover_.at(x, y) += gain;
      covered_ += gain;
    }
  }
}

float Spray::coverAt(vec2 point) const {
  const ivec2 cell = cellOf(point, kCoverCells);
  return cover_.at(cell.x, cell.y);
}

void Spray::addWood(Mesh& mesh, const Grain& grain) const {
  const auto radiusFor = [&](int load) { return branching_.twigRadius * std::pow(static_cast<float>(load), 0.33F); };
  std::vector<int> heaviestChild(shoots_.size());
  for (size_t i = 1; i < shoots_.size(); ++i) {
    heaviestChild[shoots_[i].parent] = std::max(heaviestChild[shoots_[i].parent], loads_[i]);
  }
  for (size_t i = 0; i < shoots_.size(); ++i) {
    if (loads_[i] == 0) continue;
    Curve path = shoots_[i].path;
    const bool tip = heaviestChild[i] == 0;
    const vec2 radius(radiusFor(loads_[i]), tip ? 0.8F * branching_.twigRadius : radiusFor(heaviestChild[i]));
    const float age = glm::smoothstep(1.0F, 2.2F, radius.x / branching_.twigRadius);
    if (grain.hides(radius.x)) continue;
    const bool fine = radius.x > 1.5F * grain.size;
    const ivec2 cuts = grain.drawn ? (fine ? ivec2(2, 6) : ivec2(1, 3)) : (fine ? ivec2(5, 7) : ivec2(2, 4));
    // It starts inside its parent, so that a bend opens no crack.
    path.start -= path.heading(0) * (0.5F * radius.x);
    addTube(mesh, {path, radius, glm::mix(branching_.twigColour, branching_.boughColour, age), cuts.x, cuts.y});
    if (!tip || branching_.budLength < 3 * grain.size) continue;
    const Curve bud = shootFrom(path.end, path.heading(1), branching_.budLength, vec3(0));
    addTube(mesh,
            {bud, {1.4F * branching_.twigRadius, 0}, branching_.budColour, grain.drawn ? 2 : 3, grain.drawn ? 3 : 5});
  }
}

Curve shootFrom(const vec3& start, const vec3& heading, float length, const vec3& bend) {
  return {start, start + heading * (length / 2), start + glm::normalize(heading + bend) * length};
}

vec3 turned(const vec3& heading, float angle) {
  return rotate(vec4(0, 0, std::sin(angle / 2), std::cos(angle / 2)), heading);
}

}  // namespace sylva
