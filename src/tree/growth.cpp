// Ez Tree keeps orientations as XYZ Euler angles and converts at every step. We stay in quaternions, which gives the
// same rotations: noise added to the first and the last angle is a turn about X after, and about Z before, the old
// rotation, and `throughAngles` stands for each round trip.

#include "tree/growth.h"

#include <algorithm>
#include <numeric>

#include "core/noise.h"
#include "tree/census.h"
#include "tree/ez_random.h"
#include "tree/habit.h"
#include "tree/rotation.h"
#include "tree/scratch.h"
#include "tree/trellis.h"
#include "tree/wide_vectors.h"

namespace sylva {
namespace {

/// The radius of the last ring of the last level.
constexpr double kTipRadius = 0.001;
/// The app's sliders for taper and start go to 1, where there is no tree. This is their step before it.
constexpr double kLastSliderStep = 0.99;
/// No length may pass this, so that its square in metres still fits a float.
constexpr double kMaxLength = 1e12;
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// What a queued branch needs beyond its `Branch`.
struct Bud {
  dvec3 point;
  Quat rotation;
  double length;
  double sections;
  /// What the length profiles have made of it and of all that it carries.
  double vigour = 1;
  /// Whether it is the trunk or goes on from it.
  bool leader = false;
};

/// The options that spread side branches or leaves along a branch.
struct Spread {
  double count;
  double start;
  double degrees;
  // From the habit.
  const Profile* moreDegrees = nullptr;
  double degreesEitherWay = 0;
  double flatten = 0;
  int whorl = 0;
  double shareKept = 1;
};

/// A place on a branch for a side branch or a leaf.
struct Site {
  dvec3 point;
  Quat rotation;
  double along;
  double radius;
};

class Grower {
 public:
  Grower(const TreeOptions& options, std::string_view source, Warnings& warnings, Skeleton& skeleton)
      : options_(options),
        branch_(options.branch),
        habit_(options.habit),
        deciduous_(options.deciduous()),
        evergreen_(options.evergreen()),
        source_(source),
        warnings_(warnings),
        skeleton_(skeleton),
        random_(options.seed),
        seed_(options.hashedSeed()) {
    const double length = glm::length(branch_.force.direction);
    if (length > 0) force_ = branch_.force.direction * (1 / length);
  }

  void grow(const Census& census) {
    buds_.reserve(census.branches);
    queue({.baseRadius = branch_.radius[0], .sides = branch_.segments[0]},
          {dvec3(0), {0, 0, 0, 1}, branch_.length[0], branch_.sections[0], 1, true});
    // The branches are their own first-in, first-out queue.
    for (uint32_t index = 0; index < skeleton_.branches.size(); ++index) {
      growRings(skeleton_.branches[index], buds_[index]);
      if (deciduous_) growTip(index);
      if (evergreen_ && habit_.tipLeaves && !skeleton_.branches[index].broken) growTipLeaf(index);
      const int level = skeleton_.branches[index].level;
      if (level < branch_.levels) growSideBranches(index);
      if (level == branch_.levels) growLeaves(index);
    }
    skeleton_.draws = random_.draws();
    poseLeaves();
    addStubs(options_, skeleton_);
  }

 private:
  void queue(const Branch& branch, const Bud& bud) {
    skeleton_.branches.push_back(branch);
    buds_.push_back(bud);
  }

  void growRings(Branch& branch, const Bud& bud) {
    const int level = branch.level;
    const auto last = static_cast<uint32_t>(bud.sections);
    const bool wholeSections = last == bud.sections;
    if (deciduous_ && level < branch_.levels && wholeSections && branch_.taper[level] == 1) {
      stepBack(branch_.taper[level], "branch.taper", level);
    }
    branch.broken = evergreen_ && level == 0 && habit_.brokenTop > 0;
    const double taper = deciduous_ ? branch_.taper[level] : branch.broken ? 1 - habit_.brokenTop : evergreen_ ? 1 : 0;
    const Profile& bend = habit_.bendProfile[level];
    const bool bends = !bend.empty() && !(bud.leader && level <= 1);
    const SinCos twist = sinCos(branch_.twist[level] / 2);
    branch.firstRing = static_cast<uint32_t>(skeleton_.rings.size());
    branch.ringCount = last + 1;
    branch.step = bud.length / bud.sections;
    if (options_.type == "Deciduous") branch.step /= branch_.levels - 1;

    Ring ring{bud.point, bud.rotation, 0};
    for (uint32_t i = 0; i < last; ++i) {
      ring.radius = branch.baseRadius * (1 - taper * (i / bud.sections));
      if (!(ring.radius > 0)) refuseRadius(branch, i);
      skeleton_.rings.push_back(ring);
      ring.centre += axisY(ring.rotation) * branch.step;
      Quat q = wandered(ring.rotation, std::max(1.0, 1 / std::sqrt(ring.radius)) * branch_.gnarliness[level]);
      q = product(q, {0, twist.sin, 0, twist.cos});
      q = forced(q, branch_.force.strength / ring.radius);
      if (bends) q = bentUpwards(q, profileAt(bend, (i + 1) / bud.sections) * kRadiansPerDegree / bud.sections);
      if (options_.trellis.enabled) q = pullToTrellis(options_.trellis, ring.centre, ring.radius, q);
      // Euler angles forget a quaternion's length, so rounding must not build up in ours.
      ring.rotation = throughAngles(q * (1.5 - 0.5 * glm::dot(q, q)));
    }
    const bool pointed = wholeSections && level == branch_.levels;
    ring.radius = pointed ? kTipRadius : branch.baseRadius * (1 - taper * (last / bud.sections));
    skeleton_.rings.push_back(branch.broken ? splinterAfter(skeleton_.rings.back()) : ring);
    // Ez Tree bends once more after the last ring.
    random_.word();
    random_.word();

    const double thickest = branch.baseRadius * (1 + std::abs(taper));
    if (!(std::abs(branch.step) * last + thickest + glm::length(ring.rotation) < kMaxLength)) refuseSize(level);
  }

  Quat wandered(const Quat& q, double gnarliness) {
    const SinCos x = sinCos(random_.spread(gnarliness) / 2);
    const SinCos z = sinCos(random_.spread(gnarliness) / 2);
    const Quat p = q * x.cos + Quat(q.w, -q.z, q.y, -q.x) * x.sin;
    return p * z.cos + Quat(p.y, -p.x, p.w, -p.z) * z.sin;
  }

  /// Turns `q` towards the force by `angle`, but either way by no more than the angle between them.
  [[nodiscard]] Quat forced(const Quat& q, double angle) const {
    SinCos half = sinCos(std::min(std::abs(angle), std::numbers::pi) / 2);
    const dvec3 heading = axisY(q);
    const dvec3 axis = glm::cross(heading, force_);
    const double sine = glm::length(axis);
    if (!(sine > 1e-6)) return q;
    const double cosine = glm::dot(heading, force_);
    // Half the angle between them, not yet of length 1, in the form that does not cancel.
    const SinCos most = cosine > 0 ? SinCos{sine, 1 + cosine} : SinCos{1 - cosine, sine};
    if (half.sin * most.cos > half.cos * most.sin) {
      const double length = std::sqrt(most.sin * most.sin + most.cos * most.cos);
      half = {most.sin / length, most.cos / length};
    }
    return product({axis * (std::copysign(half.sin, angle) / sine), half.cos}, q);
  }

  void growTip(uint32_t index) {
    const Branch branch = skeleton_.branches[index];
    const Ring& tip = skeleton_.rings.back();
    if (branch.level >= branch_.levels) return addLeaf(index, {tip.centre, tip.rotation, 1, tip.radius});
    const Bud bud = buds_[index];
    const Profile& profile = habit_.lengthProfile[branch.level + 1];
    const double vigour = bud.vigour * (profile.empty() ? 1 : profile.back());
    queue({.parent = index,
           .level = branch.level + 1,
           .continuesParent = true,
           .attachment = 1,
           .baseRadius = tip.radius,
           .sides = branch.sides},
          {tip.centre, tip.rotation, branch_.length[branch.level + 1] * vigour, bud.sections, vigour, bud.leader});
  }

  /// It starts short of the tip, so that no bare spike shows below it.
  void growTipLeaf(uint32_t index) {
    const Branch& branch = skeleton_.branches[index];
    const double along = 1 - std::min(0.25 * std::abs(options_.leaves.size) / std::max(branch.length(), 1e-9), 0.5);
    const Ring ring = skeleton_.ringAt(branch, along);
    addLeaf(index, {ring.centre, ring.rotation, along, ring.radius});
  }

  void growSideBranches(uint32_t index) {
    const int level = skeleton_.branches[index].level + 1;
    const double count = branch_.children[level - 1];
    if (evergreen_ && count > 0 && branch_.start[level] == 1 && skeleton_.rings.back().radius == 0) {
      stepBack(branch_.start[level], "branch.start", level);
    }
    const Profile& profile = habit_.lengthProfile[level];
    const Profile& angles = habit_.angleProfile[level];
    const double parentVigour = buds_[index].vigour;
    const Spread spread{.count = count,
                        .start = branch_.start[level],
                        .degrees = branch_.angle[level],
                        .moreDegrees = angles.empty() ? nullptr : &angles,
                        .degreesEitherWay = habit_.angleVariance,
                        .flatten = habit_.flatten[level],
                        .whorl = level == 1 ? habit_.whorl : 0,
                        .shareKept = habit_.evenDensity ? std::sqrt(parentVigour) : 1};
    forEachSite(index, spread, [&](const Site& site) {
      double vigour = parentVigour;
      if (!profile.empty()) vigour *= profileAt(profile, (site.along - spread.start) / (1 - spread.start));
      if (habit_.lengthVariance > 0) vigour *= 1 + habit_.lengthVariance * (2 * chance(skeleton_.branches.size()) - 1);
      const double shortening = evergreen_ && profile.empty() ? 1 - site.along : 1;
      const double length = branch_.length[level] * shortening * vigour;
      // Shoots much shorter than a card would only heap cards on a conifer's leader.
      if (habit_.evenDensity && std::abs(length) < std::abs(options_.leaves.size) / 6) return;
      queue({.parent = index,
             .level = level,
             .attachment = std::min(site.along, 1.0),
             .baseRadius = branch_.radius[level] * site.radius,
             .sides = branch_.segments[level]},
            {site.point, site.rotation, length, branch_.sections[level], vigour});
    });
  }

  void growLeaves(uint32_t index) {
    const LeafOptions& leaves = options_.leaves;
    const Spread spread{.count = leaves.count,
                        .start = leaves.start,
                        .degrees = leaves.angle,
                        .flatten = habit_.leafFlatten,
                        .shareKept = habit_.evenDensity ? buds_[index].vigour : 1};
    forEachSite(index, spread, [&](const Site& site) { addLeaf(index, site); });
  }

  void addLeaf(uint32_t branch, const Site& site) {
    const double size = options_.leaves.size * (1 + random_.spread(options_.leaves.sizeVariance));
    skeleton_.leaves.push_back({site.point, vec4(site.rotation), static_cast<float>(size), branch,
                                static_cast<float>(std::min(site.along, 1.0)), 1});
  }

  void poseLeaves() {
    if (habit_.leafDroop == 0 && habit_.leafFlatten == 0 && !habit_.evenDensity) return;
    for (size_t i = 0; i < skeleton_.leaves.size(); ++i) {
      Leaf& leaf = skeleton_.leaves[i];
      const Bud& bud = buds_[leaf.branch];
      // The young shoots at the top are short and stiff.
      const double maturity = std::min(2 * bud.vigour, 1.0);
      const double droop = bud.leader ? 0 : habit_.leafDroop * kRadiansPerDegree * maturity * (0.4 + 1.2 * chance(~i));
      const Quat hanging = bentUpwards(leaf.rotation, -droop);
      leaf.rotation = habit_.leafFlatten > 0 ? facingUp(hanging, habit_.leafFlatten) : hanging;
      if (habit_.evenDensity) leaf.size *= static_cast<float>(0.7 + 0.3 * maturity);
    }
  }

  /// In [0, 1), without a draw.
  [[nodiscard]] double chance(size_t key) const { return unitFloat(hash(static_cast<uint32_t>(key), seed_)); }

  /// Gives each site a stretch of the branch and, in shuffled order, a sector round it.
  template <typename Use>
  void forEachSite(uint32_t index, const Spread& spread, Use use) {
    const double offset = random_.unit();
    if (spread.count <= 0) return;
    sectors_.resize(static_cast<size_t>(spread.count));
    std::iota(sectors_.begin(), sectors_.end(), 0);
    for (auto k = static_cast<int>(spread.count) - 1; k > 0; --k) {
      std::swap(sectors_[k], sectors_[static_cast<int>(random_.unit() * (k + 1))]);
    }

    const Ring* rings = &skeleton_.rings[skeleton_.branches[index].firstRing];
    const int last = static_cast<int>(skeleton_.branches[index].ringCount) - 1;
    const double stretch = (1 - spread.start) / spread.count;
    const double halfSector = std::numbers::pi / spread.count;
    SinCos tilt = sinCos(spread.degrees / (180 / std::numbers::pi) / 2);
    Arc arc;
    int arcSection = -1;
    for (int j = 0; j < spread.count; ++j) {
      double slot = j + random_.unit();
      double sector = sectors_[j] + random_.spread(0.5);
      if (spread.shareKept < 1 && !survivesThinning(j, static_cast<int>(spread.count), spread.shareKept)) continue;
      if (spread.whorl > 0) {
        const int tier = j / spread.whorl;
        const double members = std::min<double>(spread.whorl, spread.count - tier * spread.whorl);
        const double jitter = std::min(0.25 * members, 0.7) * (sector - sectors_[j]);
        sector = (j % spread.whorl + jitter + kGoldenTurn * tier) * spread.count / members;
        slot = tier * spread.whorl + members * (0.1 + 0.5 * chance(tier) + 0.3 * (slot - j));
      }
      const double along = spread.start + slot * stretch;
      if (spread.moreDegrees != nullptr || spread.degreesEitherWay > 0) {
        double degrees = spread.degrees + spread.degreesEitherWay * (2 * chance(hash(index, j)) - 1);
        if (spread.moreDegrees != nullptr) degrees += profileAt(*spread.moreDegrees, slot / spread.count);
        tilt = sinCos(degrees * kRadiansPerDegree / 2);
      }
      const double place = along * last;
      if (!(place >= 0 && place < last + 1)) refuseStart(skeleton_.branches[index].level, spread.start);
      const auto section = static_cast<int>(place);
      const double blend = place - section;
      const Ring& a = rings[section];
      const Ring& b = rings[std::min(section + 1, last)];
      // Ez Tree blends the rotation from b to a, against the way that the point goes.
      if (section != arcSection) arc = Arc(b.rotation, a.rotation);
      arcSection = section;
      const SinCos bearing = sinCos(std::numbers::pi * offset + sector * halfSector);
      const Quat turn(bearing.cos * tilt.sin, bearing.sin * tilt.cos, -bearing.sin * tilt.sin, bearing.cos * tilt.cos);
      const Quat parent = throughAngles(arc.at(blend));
      Quat rotation = throughAngles(product(parent, turn));
      if (spread.flatten > 0) rotation = flattened(rotation, axisY(parent), spread.flatten);
      use(Site{a.centre + (b.centre - a.centre) * blend, rotation, along, (1 - blend) * a.radius + blend * b.radius});
    }
  }

  void stepBack(double& value, std::string_view table, int level) {
    value = kLastSliderStep;
    warnings_.push_back(fmt::format("{}: {}.{} is 1, which leaves the branches that grow there no thickness; using {}",
                                    source_, table, level, kLastSliderStep));
  }

  [[noreturn]] void refuseStart(int parentLevel, double start) const {
    const std::string key =
        parentLevel < branch_.levels ? fmt::format("branch.start.{}", parentLevel + 1) : "leaves.start";
    throw Error("{}: {} is {}, which is off the branch; use 0 to 1", source_, key, start);
  }

  /// Names the option that left `ring` of `branch` no thickness.
  [[noreturn]] void refuseRadius(const Branch& branch, uint32_t ring) const {
    const int level = branch.level;
    if (ring == 0 && level > 0 && (branch.continuesParent || branch_.radius[level] > 0)) {
      if (evergreen_ && branch_.start[level] > 1) refuseStart(level - 1, branch_.start[level]);
      if (deciduous_ && branch_.taper[level - 1] > 1) refuseTaper(level - 1);
    }
    if (ring > 0 && deciduous_) refuseTaper(level);
    throw Error("{}: branch.radius.{} is {}, which leaves a branch no thickness; use 0.1 or more", source_, level,
                branch_.radius[level]);
  }

  [[noreturn]] void refuseTaper(int level) const {
    throw Error("{}: branch.taper.{} is {}, which leaves a branch no thickness; use less than 1", source_, level,
                branch_.taper[level]);
  }

  [[noreturn]] void refuseSize(int level) const {
    if (options_.type == "Deciduous" && branch_.levels == 1) {
      throw Error("{}: type is \"Deciduous\", which with 1 level gives endless branches; use \"deciduous\"", source_);
    }
    throw Error(
        "{0}: the branches of level {1} are too large to compute; bring branch.length.{1}, branch.radius.{1}, "
        "their other options and the forces nearer to their defaults",
        source_, level);
  }

  const TreeOptions& options_;
  /// A copy, in which `stepBack` mends values.
  BranchOptions branch_;
  const HabitOptions& habit_;
  bool deciduous_;
  bool evergreen_;
  dvec3 force_{0};
  std::string_view source_;
  Warnings& warnings_;
  Skeleton& skeleton_;
  EzRandom random_;
  uint32_t seed_;
  Scratch<Bud> buds_;
  Scratch<int> sectors_;
};

/// Refuses the values that would fill a mesh with infinities, and that growing the branches would not meet.
void checkMagnitudes(const TreeOptions& options, std::string_view source) {
  const auto check = [source](std::string_view key, double value, double limit = kMaxLength) {
    if (!(std::abs(value) <= limit)) {
      throw Error("{}: {} is {}; use a number from {:g} to {:g}", source, key, value, -limit, limit);
    }
  };
  check("seed", options.seed, std::numeric_limits<double>::max());
  check("bark.textureScale.x", options.bark.textureScale.x);
  check("leaves.angle", options.leaves.angle);
  check("leaves.size", options.leaves.size, 1e6);
  check("leaves.sizeVariance", options.leaves.sizeVariance, 1e6);
  if (!(options.scale >= 1e-6 && options.scale <= 1e6)) {
    throw Error("{}: sylva.scale is {}; use a number from 0.000001 to 1000000", source, options.scale);
  }
  const TrellisOptions& trellis = options.trellis;
  if (!trellis.enabled) return;
  check("trellis.position.x", trellis.position.x);
  check("trellis.position.y", trellis.position.y);
  check("trellis.position.z", trellis.position.z);
  check("trellis.width", trellis.width);
  check("trellis.height", trellis.height);
  check("trellis.cylinderRadius", trellis.cylinderRadius);
  if (trellis.spacing == 0) throw Error("{}: trellis.spacing is 0, which makes no grid; use more than 0", source);
}

}  // namespace

void growSkeleton(const TreeOptions& options, std::string_view source, Warnings& warnings, Skeleton& skeleton) {
  checkMagnitudes(options, source);
  const Census census = takeCensus(options, source);
  skeleton.branches.clear();
  skeleton.rings.clear();
  skeleton.leaves.clear();
  skeleton.branches.reserve(census.branches);
  skeleton.rings.reserve(census.rings);
  skeleton.leaves.reserve(census.leaves);
  onWidestVectors([&] { Grower(options, source, warnings, skeleton).grow(census); });
}

}  // namespace sylva
