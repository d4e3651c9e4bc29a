#include "tree/wood.h"

#include <algorithm>
#include <span>

#include "core/error.h"
#include "core/noise.h"
#include "tree/bark_plan.h"
#include "tree/census.h"
#include "tree/scratch.h"
#include "tree/vertex_data.h"
#include "tree/wood_path.h"

namespace sylva {
namespace {

constexpr uint32_t kMostSides = 72;
/// The share of the flare that is left between buttresses.
constexpr float kHollow = 0.22F;
/// The trunk's radius, in metres, for which `rootFlareHeight` is given.
constexpr double kFlareRadius = 0.3;
/// A break has a splinter for each this much of its radius.
constexpr float kSplinterRadius = 0.007F;

/// Swelling along a limb, as a share of its base radius.
struct Swelling {
  /// The distance at which the share is `amount`, and how much farther it has gone to nothing.
  double start = 0;
  double length = 1;
  double amount = 0;
};

/// Steepest at the ground, and levelling off below it. `rise` is 1 at the flare's top.
double flareShape(double rise) {
  if (rise < 0) return 1 - 3.6 * rise / (1 - 3 * rise);
  const double t = std::max(1 - rise, 0.0);
  return 0.6 * t * t + 0.4 * std::pow(t, 6);
}

double collarShape(double along) {
  const double t = std::clamp(1 - along, 0.0, 1.0);
  return t * t;
}

class Shaper {
 public:
  Shaper(const Skeleton& skeleton, const TreeOptions& options, Wood& wood)
      : skeleton_(skeleton),
        options_(options),
        detail_(options.barkDetail),
        wood_(wood),
        pivots_(pivotsOf(skeleton, options.scale)),
        next_(skeleton.branches.size()),
        limbOf_(skeleton.branches.size()) {
    for (uint32_t i = 0; i < next_.size(); ++i) {
      if (skeleton.branches[i].continuesParent) next_[skeleton.branches[i].parent] = i;
    }
    // In Ez Tree, y counts the sections that share a picture, and 5 or 10 is usual. Taken at its word it would streak.
    const double y = std::abs(options.bark.textureScale.y);
    stretch_ = y > 0 ? std::clamp(std::pow(y, 0.125), 0.5, 2.0) : 1;
  }

  /// Returns how many vertices the limb has.
  size_t addLimb(uint32_t index) {
    const Branch& branch = skeleton_.branches[index];
    const Ring& base = skeleton_.rings[branch.firstRing];
    const double radius = branch.baseRadius * options_.scale;
    const double parentRadius =
        skeleton_.ringAt(skeleton_.branches[branch.parent], branch.attachment).radius * options_.scale;
    const Branch& last = trace(index);
    const Swelling swelling = index == 0 ? addFlare(radius) : addCollar(branch, radius, parentRadius);
    const double bole = index == 0 ? addBole(radius) : 0;
    std::ranges::sort(distances_);
    const auto repeats =
        std::ranges::unique(distances_, [&](double a, double b) { return std::abs(b - a) < radius * 1e-3; });
    distances_.erase(repeats.begin(), repeats.end());
    if (distances_.size() == 1) distances_.push_back(path_.length());

    const double repeat = options_.barkRepeat > 0 ? options_.barkRepeat : 1;
    WoodLimb limb{
        .firstRing = static_cast<uint32_t>(wood_.rings.size()),
        .parent = limbOf_[branch.parent],
        .wraps = static_cast<float>(std::clamp(roundHalfUp(2 * std::numbers::pi * radius / repeat), 1.0, 1e6)),
        .baseRadius = branch.baseRadius,
        .pivots = pivots_[index]};
    // Texels stay square as the wood thins, down to a size that still shows.
    const double smallestTile = std::max(0.8 * std::numbers::pi * radius / limb.wraps, 0.15 * repeat);
    double v = unitFloat(hash(index, options_.hashedSeed()));
    dvec3 seam = axisX(base.rotation);
    size_t vertices = 0;
    for (size_t k = 0; k < distances_.size(); ++k) {
      WoodPath::Point point = path_.at(distances_[k]);
      if (distances_[k] < bole) gnarl(point, distances_[k] / radius, (bole - distances_[k]) / radius);
      const double place = (distances_[k] - swelling.start) / swelling.length;
      double swell = radius * swelling.amount * (index == 0 ? flareShape(place) : collarShape(place));
      if (index > 0 && k == 0) {
        // The open end must lie inside the parent.
        point.radius = std::min(point.radius, 0.85 * parentRadius);
        swell = 0;
      }
      if (k > 0) {
        const WoodRing& before = wood_.rings.back();
        const double tile = std::numbers::pi * (before.radius + point.radius) / limb.wraps;
        const double run = std::hypot(distances_[k] - distances_[k - 1], swell - before.swell);
        v += run / (std::max(tile, smallestTile) * stretch_);
      }
      seam = carried(seam, point.heading);
      vertices += addRing(point, seam, swell, index == 0, v, limb) + 1;
    }
    closeTip(last, limb);
    limb.ringCount = static_cast<uint32_t>(wood_.rings.size()) - limb.firstRing;
    wood_.limbs.push_back(limb);
    return vertices;
  }

 private:
  /// Lays the path along a branch and all that goes on from it, short of any splinter. Returns the last of them.
  const Branch& trace(uint32_t index) {
    path_.clear();
    const double perHeight = 1 / std::max(skeleton_.height, 1e-9);
    const Branch* branch = nullptr;
    for (uint32_t i = index; branch == nullptr || i != 0; i = next_[i]) {
      branch = &skeleton_.branches[i];
      limbOf_[i] = static_cast<uint32_t>(wood_.limbs.size());
      const uint32_t last = branch->ringCount - (branch->broken && branch->ringCount > 2 ? 2 : 1);
      for (uint32_t k = i == index ? 0 : 1; k <= last; ++k) {
        const Ring& ring = skeleton_.rings[branch->firstRing + k];
        const vec3 data = branch->at(static_cast<float>(k) / static_cast<float>(branch->ringCount - 1));
        const WoodPath::Point point{ring.centre * options_.scale, std::abs(ring.radius) * options_.scale,
                                    barkSway(*branch, data, ring.centre.y * perHeight), axisY(ring.rotation)};
        if (i == 0 && k == 0) path_.add({dvec3(0, -kBuriedLength, 0), point.radius, point.sway}, true);
        path_.add(point, k == 0 || (k == last && next_[i] == 0));
      }
    }
    path_.finish(distances_);
    return *branch;
  }

  Swelling addFlare(double radius) {
    // A bush's stool is too short for a flare.
    const double wanted = detail_.rootFlareHeight * radius / kFlareRadius;
    const double height =
        std::min({wanted, skeleton_.branches[0].length() * options_.scale, 0.9 * (path_.length() - kBuriedLength)});
    if (!(detail_.rootFlare > 1 && height > wanted / 2)) return {};
    for (const double rise : {-0.3, -0.12, 0.07, 0.16, 0.28, 0.45, 0.7, 1.0}) {
      const double distance = kBuriedLength + rise * height;
      if (distance > 0) distances_.push_back(distance);
    }
    return {kBuriedLength, height, detail_.rootFlare - 1};
  }

  /// Adds the rings that a gnarled trunk needs, and returns the distance at which they end.
  double addBole(double radius) {
    // In radii. What is higher is seen against the crown, and from afar.
    constexpr double kMostGnarled = 40;
    constexpr double kRingGap = 1.25;
    if (!(detail_.gnarl > 0 && radius > 0.04)) return 0;
    const double bare = options_.branch.levels > 0 ? std::clamp(options_.branch.start[1], 0.0, 0.9) : 0.9;
    const double radii = std::min(bare * skeleton_.branches[0].length() * options_.scale / radius, kMostGnarled);
    for (int ring = 2; ring * kRingGap < radii; ++ring) distances_.push_back(kBuriedLength + ring * kRingGap * radius);
    return kBuriedLength + radii * radius;
  }

  /// `along` and `left` are the radii from the trunk's start, and to the end of its bole.
  void gnarl(WoodPath::Point& point, double along, double left) const {
    const auto wave = [&](double length, uint32_t draw) {
      return gradientNoise({static_cast<float>(along / length), 0.37F}, hash(options_.hashedSeed(), draw));
    };
    const double amount = detail_.gnarl * glm::smoothstep(0.0, 3.0, left);
    const dvec3 wander(wave(9, 1) + 0.45 * wave(2.8, 2), 0, wave(9, 3) + 0.45 * wave(2.8, 4));
    point.centre += wander * (1.6 * amount * point.radius * glm::smoothstep(0.0, 1.0, point.centre.y));
    point.radius *= 1 + amount * (0.45 * wave(5.5, 5) + 0.4 * wave(2.1, 6));
  }

  Swelling addCollar(const Branch& branch, double radius, double parentRadius) {
    const Ring parent = skeleton_.ringAt(skeleton_.branches[branch.parent], branch.attachment);
    const WoodPath::Point base = path_.at(0);
    // A collar wider than the parent would stand out on both sides of it.
    const double amount = std::min(detail_.collarScale, parentRadius / radius) - 1;
    if (!(amount * radius > 2 * WoodPath::toleranceAt(base.centre.y))) return {};
    const double sine = std::max(glm::length(glm::cross(base.heading, axisY(parent.rotation))), 0.4);
    const double surface = std::min(parentRadius / sine, 0.6 * path_.length());
    const double length = std::min(detail_.collarLength * radius, 0.3 * path_.length());
    distances_.insert(distances_.end(), {0.7 * surface, surface + 0.3 * length, surface + length});
    return {surface, length, amount};
  }

  /// `seam`, moved as little as will make it square to `heading`: the skeleton's twist would wring the picture.
  static dvec3 carried(const dvec3& seam, const dvec3& heading) {
    const dvec3 across = seam - heading * glm::dot(seam, heading);
    return glm::length(across) > 1e-6 ? glm::normalize(across) : axisX(aimAt(heading));
  }

  /// Returns its sides.
  uint32_t addRing(const WoodPath::Point& point, const dvec3& seam, double swell, bool trunk, double v,
                   WoodLimb& limb) {
    WoodRing ring{.centre = point.centre,
                  .heading = point.heading,
                  .seam = seam,
                  .radius = static_cast<float>(point.radius),
                  .swell = static_cast<float>(swell),
                  .sides = 3,
                  .v = static_cast<float>(v),
                  .sway = point.sway};
    const uint32_t lobes = trunk ? wood_.buttresses.count() : 0;
    const double tolerance = WoodPath::toleranceAt(point.centre.y);
    while (ring.sides < kMostSides && facetError(ring.radius, ring.swell, lobes, ring.sides) > tolerance) {
      ring.sides += 1 + ring.sides / 8;
    }
    ring.sides = std::min(ring.sides, kMostSides);
    limb.greatestSwell = std::max(limb.greatestSwell, ring.swell);
    wood_.rings.push_back(ring);
    return ring.sides;
  }

  /// A thin end becomes the point. A thick one gets a point beyond it.
  void closeTip(const Branch& last, const WoodLimb& limb) {
    WoodRing& rim = wood_.rings.back();
    WoodRing tip = rim;
    tip.radius = tip.swell = 0;
    if (!last.broken && rim.radius < wood_.rings[wood_.rings.size() - 2].radius / 2) {
      rim = tip;
      return;
    }
    if (last.broken) {
      rim.ragged = 2.5F * rim.radius;
      rim.sides = std::max(rim.sides, static_cast<uint32_t>(std::min(rim.radius / kSplinterRadius, 32.0F)));
      tip.sides = rim.sides;
    }
    tip.centre += tip.heading * (last.broken ? 0.3F : 0.6F) * rim.radius;
    tip.v += limb.wraps / (2 * kPi);
    wood_.rings.push_back(tip);
  }

  const Skeleton& skeleton_;
  const TreeOptions& options_;
  const BarkDetailOptions& detail_;
  Wood& wood_;
  Scratch<Pivots> pivots_;
  /// By branch: the one that goes on from it, or 0; and its limb.
  Scratch<uint32_t> next_;
  Scratch<uint32_t> limbOf_;
  double stretch_ = 1;
  WoodPath path_;
  Scratch<double> distances_;
};

}  // namespace

Buttresses::Buttresses(int count, uint32_t seed) : count_(std::clamp(count, 0, kMost)) {
  Random random(seed);
  const float first = random.unit();
  for (uint32_t i = 0; i < count_; ++i) {
    const float place = first + static_cast<float>(i) + random.between(-0.22F, 0.22F);
    lobes_[i] = {place * 2 * kPi / static_cast<float>(count_), random.between(0.55F, 1)};
  }
  constexpr int kSamples = 180;
  float total = 0;
  peak_ = 1e-6F;
  for (int i = 0; i < kSamples; ++i) {
    const float sum = sumAt(static_cast<float>(i) * (2 * kPi / kSamples));
    peak_ = std::max(peak_, sum);
    total += sum;
  }
  if (count > 0) mean_ = glm::mix(kHollow, 1.0F, total / kSamples / peak_);
}

float Buttresses::sumAt(float bearing) const {
  const float sharpness = 0.7F * static_cast<float>(count() * count());
  float sum = 0;
  for (const vec2& lobe : std::span(lobes_).first(count_))
    sum += lobe.y * std::exp(sharpness * (std::cos(bearing - lobe.x) - 1));
  return sum;
}

float Buttresses::at(float bearing) const { return count_ == 0 ? 1 : glm::mix(kHollow, 1.0F, sumAt(bearing) / peak_); }

float facetError(float radius, float swell, uint32_t lobes, uint32_t sides) {
  const auto round = static_cast<float>((radius + swell) * sagitta(sides));
  if (lobes == 0 || swell == 0) return round;
  // A buttress bends about as sharply as a wave of its own depth, and is missed altogether by few sides.
  return round + (1 - kHollow) * swell * static_cast<float>(sagitta(std::max(static_cast<double>(sides) / lobes, 2.0)));
}

void shapeWood(const Skeleton& skeleton, const TreeOptions& options, std::string_view source, Wood& wood) {
  wood.limbs.clear();
  wood.rings.clear();
  wood.buttresses = {options.barkDetail.rootFlareLobes, options.hashedSeed()};
  Shaper shaper(skeleton, options, wood);
  size_t vertices = skeleton.leaves.size() * 4 * options.leaves.cardsPerLeaf();
  for (uint32_t i = 0; i < skeleton.branches.size(); ++i) {
    if (!skeleton.branches[i].continuesParent) vertices += shaper.addLimb(i);
    if (vertices > kMaxTreeVertices) {
      throw Error(
          "{}: with sylva.production the tree would pass the limit of {} vertices; lower branch.children or "
          "branch.sections",
          source, kMaxTreeVertices);
    }
  }
}

}  // namespace sylva
