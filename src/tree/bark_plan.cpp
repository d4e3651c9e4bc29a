#include "tree/bark_plan.h"

#include <algorithm>
#include <numeric>

#include "tree/rotation.h"
#include "tree/scratch.h"

namespace sylva {
namespace {

/// The largest distance of the centres between rings `from` and `to` from the line that joins those two.
double strayBetween(const Ring* rings, uint32_t from, uint32_t to) {
  const dvec3 chord = rings[to].centre - rings[from].centre;
  const double chordSquared = std::max(glm::dot(chord, chord), 1e-30);
  double worst = 0;
  for (uint32_t i = from + 1; i < to; ++i) {
    const dvec3 offset = rings[i].centre - rings[from].centre;
    const dvec3 away = offset - chord * std::clamp(glm::dot(offset, chord) / chordSquared, 0.0, 1.0);
    worst = std::max(worst, glm::dot(away, away));
  }
  return std::sqrt(worst);
}

/// The area that a branch covers from the side.
double silhouetteOf(const Skeleton& skeleton, const Branch& branch) {
  const double tipRadius = skeleton.rings[branch.firstRing + branch.ringCount - 1].radius;
  return branch.length() * (branch.baseRadius + std::abs(tipRadius));
}

/// Adds a branch to the plan, and returns how far it strays.
double planTube(const Skeleton& skeleton, uint32_t index, const MeshDetail& detail, double tolerance, BarkPlan& plan) {
  const Branch& branch = skeleton.branches[index];
  const Ring* rings = &skeleton.rings[branch.firstRing];
  const uint32_t fullSides = sidesOf(branch);
  const auto radiusLost = [&](uint32_t sides) {
    return sides >= fullSides ? 0 : branch.baseRadius * (sagitta(sides) - sagitta(fullSides));
  };
  BarkTube tube{index, sidesOf(branch, detail.sideFactor), static_cast<uint32_t>(plan.rings.size())};
  while (tolerance > 0 && tube.sides > 3 && radiusLost(tube.sides - 1) <= tolerance / 2) --tube.sides;
  const double lost = radiusLost(tube.sides);

  const uint32_t last = branch.ringCount - 1;
  const auto stride = static_cast<uint32_t>(std::max(detail.ringStride, 1));
  double stray = 0;
  plan.rings.push_back(0);
  for (uint32_t from = 0; from < last;) {
    uint32_t to = std::min(from + stride, last);
    while (tolerance > 0 && to < last && to - from < kMaxRingStride &&
           strayBetween(rings, from, to + 1) + lost <= tolerance) {
      ++to;
    }
    if (to > from + 1) stray = std::max(stray, strayBetween(rings, from, to));
    plan.rings.push_back(to);
    from = to;
  }
  tube.ringCount = static_cast<uint32_t>(plan.rings.size()) - tube.firstRing;
  plan.tubes.push_back(tube);
  return stray + lost;
}

void dropBranches(const Skeleton& skeleton, const MeshDetail& detail, BarkPlan& plan, Scratch<double>& errors) {
  Scratch<Showing> showings(plan.tubes.size());
  for (size_t i = 0; i < showings.size(); ++i) {
    const Branch& branch = skeleton.branches[i];
    const bool thin = i > 0 && (branch.baseRadius < detail.minBranchRadius || !showings[branch.parent].kept);
    showings[i] = {branch.parent, silhouetteOf(skeleton, branch), thin ? 0 : plan.tubes[i].triangleCount(), !thin};
  }
  keepMostVisible(showings, detail.maxBarkTriangles);
  for (size_t i = 0; i < showings.size(); ++i) {
    if (!showings[i].kept) errors[i] = std::sqrt(showings[i].silhouette);
  }
  std::erase_if(plan.tubes, [&](const BarkTube& tube) { return !showings[tube.branch].kept; });
}

}  // namespace

void keepMostVisible(std::span<Showing> branches, size_t maxTriangles) {
  if (maxTriangles == MeshDetail{}.maxBarkTriangles) return;
  Scratch<double> worth(branches.size());
  for (size_t i = worth.size(); i-- > 0;) {
    worth[i] = std::max(worth[i], branches[i].silhouette);
    worth[branches[i].parent] = std::max(worth[branches[i].parent], worth[i]);
  }
  Scratch<uint32_t> order(worth.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](uint32_t a, uint32_t b) { return worth[a] != worth[b] ? worth[a] > worth[b] : a < b; });
  size_t triangles = 0;
  for (const uint32_t i : order) {
    triangles += branches[i].triangles;
    if (i > 0 && triangles > maxTriangles) branches[i].kept = false;
  }
}

double sagitta(double sides) { return 1 - sinCos(std::numbers::pi / sides).cos; }

double meanWidth(uint32_t sides) { return sides * sinCos(std::numbers::pi / sides).sin; }

uint32_t sidesOf(const Branch& branch, double sideFactor) {
  return static_cast<uint32_t>(std::max(3.0, roundHalfUp(branch.sides * sideFactor)));
}

size_t BarkPlan::triangleCount() const {
  size_t count = 0;
  for (const BarkTube& tube : tubes) count += tube.triangleCount();
  return count;
}

BarkPlan planBark(const Skeleton& skeleton, const MeshDetail& detail, double scale) {
  BarkPlan plan;
  plan.tubes.reserve(skeleton.branches.size());
  plan.rings.reserve(skeleton.rings.size());
  Scratch<double> errors(skeleton.branches.size());
  for (uint32_t i = 0; i < errors.size(); ++i) {
    errors[i] = planTube(skeleton, i, detail, detail.barkTolerance / scale, plan);
  }
  if (detail.minBranchRadius > 0 || plan.triangleCount() > detail.maxBarkTriangles) {
    dropBranches(skeleton, detail, plan, errors);
  }
  for (const double error : errors) plan.error = std::max(plan.error, error);
  return plan;
}

}  // namespace sylva
