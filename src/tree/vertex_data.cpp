#include "tree/vertex_data.h"

#include <algorithm>
#include <array>

#include "core/noise.h"
#include "tree/rotation.h"

namespace sylva {
namespace {

/// How far a side branch's phase may drift from its parent's, by level. A phase that jumped at the joint would tear
/// it open in the wind. From the trunk's 0.5, these keep every phase within 0..1.
constexpr std::array<float, 4> kPhaseDrift{0, 0.3F, 0.14F, 0.05F};

constexpr float kDeepestOcclusion = 0.4F;
constexpr int kCrownBands = 8;
/// A production card's picture holds leaves of life size for the mean card, so the others must stay near that.
constexpr double kCardSpread = 0.149;

void addBranchData(const TreeOptions& options, Skeleton& skeleton) {
  const auto lastLevel = static_cast<int>(std::max(0.0, std::ceil(options.branch.levels)));
  const bool deciduous = options.deciduous();
  const auto seed = static_cast<uint32_t>(std::bit_cast<uint64_t>(options.seed) >> 32U);
  for (uint32_t i = 0; i < skeleton.branches.size(); ++i) {
    Branch& branch = skeleton.branches[i];
    const double girth = 2 * std::numbers::pi * branch.baseRadius;
    const double wraps = options.barkRepeat > 0 ? girth * options.scale / options.barkRepeat
                                                : branch.baseRadius * options.bark.textureScale.x;
    branch.wraps = std::clamp(roundHalfUp(wraps), 1.0, 1e30);
    branch.atBase = i == 0 ? vec3(0, 0.5F, 0) : skeleton.branches[branch.parent].at(branch.attachment);

    const bool goesOn = deciduous && branch.level < lastLevel;
    const float weight = branch.dead ? branch.atBase.x : goesOn ? (branch.level + 1.0F) / (lastLevel + 1.0F) : 1;
    const float drift =
        branch.continuesParent || branch.dead ? 0 : kPhaseDrift[branch.level] * (2 * unitFloat(hash(i, seed)) - 1);
    const double repeats = branch.length() * branch.wraps / girth;
    branch.atTip = {weight, branch.atBase.y + drift, branch.atBase.z + std::min(repeats, 1e30)};
  }
}

/// The crown's hull is an ellipsoid round the stalks whose width follows theirs at each height, so that it fits a
/// cone as well as a ball.
void addLeafOcclusion(std::vector<Leaf>& leaves, float bottom, float top) {
  const float halfHeight = (top - bottom) / 2;
  if (!(halfHeight > 1e-6F)) return;
  const auto placeOf = [&, perUnit = kCrownBands / (top - bottom)](const Leaf& leaf) {
    return (static_cast<float>(leaf.point.y) - bottom) * perUnit;
  };
  const auto bandOf = [](float place) { return std::min(static_cast<int>(place), kCrownBands - 1); };

  // The sums of x, z, x^2 + z^2 and 1 at the edges between bands, each leaf shared between its two.
  std::array<glm::dvec4, kCrownBands + 1> sums{};
  for (const Leaf& leaf : leaves) {
    const float place = placeOf(leaf);
    const int band = bandOf(place);
    const double upper = place - static_cast<float>(band);
    const glm::dvec4 moments(leaf.point.x, leaf.point.z, leaf.point.x * leaf.point.x + leaf.point.z * leaf.point.z, 1);
    sums[band] += moments * (1 - upper);
    sums[band + 1] += moments * upper;
  }
  // The centre's x and z, and the square of the radius: for an evenly filled disc, twice the variance.
  std::array<vec3, kCrownBands + 1> hull{};
  for (size_t i = 0; i < hull.size(); ++i) {
    const glm::dvec4 mean = sums[i] / std::max(sums[i].w, 1e-9);
    hull[i] = vec3(mean.x, mean.y, std::max(2 * (mean.z - mean.x * mean.x - mean.y * mean.y), 1e-12));
  }
  for (Leaf& leaf : leaves) {
    const float place = placeOf(leaf);
    const int band = bandOf(place);
    const vec3 disc = glm::mix(hull[band], hull[band + 1], place - static_cast<float>(band));
    const vec2 offset = vec2(leaf.point.x, leaf.point.z) - vec2(disc);
    const float across = std::min(glm::dot(offset, offset) / std::abs(disc.z), 1.0F);
    const float up = place * (2.0F / kCrownBands) - 1;
    const float outward = std::min(up * up + across * (1 - up * up), 1.0F);
    leaf.occlusion = kDeepestOcclusion + (1 - kDeepestOcclusion) * outward;
  }
}

/// Draws every card's area towards the mean, which keeps the sum, until the sizes are within `kCardSpread`.
void evenOutCards(std::vector<Leaf>& leaves) {
  const double size = meanCardSize(leaves);
  if (!(size > 0)) return;
  const auto excessOf = [size](const Leaf& leaf) { return (leaf.size / size) * (leaf.size / size) - 1; };
  double share = 1;
  for (const Leaf& leaf : leaves) {
    const double excess = excessOf(leaf);
    const double limit = kCardSpread * (2 + std::copysign(kCardSpread, excess));
    if (std::abs(excess) * share > limit) share = limit / std::abs(excess);
  }
  for (Leaf& leaf : leaves) {
    leaf.size = std::copysign(static_cast<float>(size * std::sqrt(1 + excessOf(leaf) * share)), leaf.size);
  }
}

}  // namespace

double meanCardSize(const std::vector<Leaf>& leaves) {
  double area = 0;
  for (const Leaf& leaf : leaves) area += static_cast<double>(leaf.size) * leaf.size;
  return leaves.empty() ? 0 : std::sqrt(area / static_cast<double>(leaves.size()));
}

void addVertexData(const TreeOptions& options, Skeleton& skeleton) {
  addBranchData(options, skeleton);
  skeleton.height = 0;
  for (const Ring& ring : skeleton.rings) skeleton.height = std::max(skeleton.height, ring.centre.y);
  if (skeleton.leaves.empty()) return;
  if (options.production) evenOutCards(skeleton.leaves);
  double bottom = skeleton.leaves.front().point.y;
  double top = bottom;
  for (const Leaf& leaf : skeleton.leaves) {
    bottom = std::min(bottom, leaf.point.y);
    top = std::max(top, leaf.point.y);
  }
  addLeafOcclusion(skeleton.leaves, static_cast<float>(bottom), static_cast<float>(top));
}

}  // namespace sylva
