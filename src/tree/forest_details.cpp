#include "tree/forest_details.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/triangle_tree.h"
#include "tree/leaf_mesh.h"

namespace sylva {
namespace {

/// The bark's tolerance at each level after the first, as a share of the tree's size.
constexpr std::array<double, 6> kBarkTolerances{0.001, 0.004, 0.008, 0.015, 0.03, 0.05};
constexpr size_t kLastTriangles = 132;
constexpr size_t kLastCards = 48;

/// A sprig's picture covers about 22 % of its card. We take it as a disc of this opacity.
constexpr float kSprigOpacity = 0.28F;
constexpr int kGrid = 56;

/// Four views from just above the horizon, and two as the sun might have.
constexpr std::array<vec2, 6> kViewDegrees{{{0, 5}, {45, 20}, {90, 5}, {135, 20}, {200, 45}, {290, 45}}};

struct Sphere {
  vec3 centre;
  float radius;
};

Sphere boundsOf(const Mesh& mesh) {
  Extent box;
  for (const vec3& position : mesh.positions) box.add(position);
  return {box.centre(), glm::distance(box.low, box.high) / 2};
}

/// How many samples of a grid over `bounds` the cards are expected to hide, summed over the views.
float coverageOf(const Mesh& cards, const Sphere& bounds) {
  float hidden = 0;
  for (const vec2& degrees : kViewDegrees) {
    const float bearing = toRadians(degrees.x);
    const float pitch = toRadians(degrees.y);
    const vec3 right(std::cos(bearing), 0, -std::sin(bearing));
    const vec3 up(right.z * std::sin(pitch), std::cos(pitch), -right.x * std::sin(pitch));
    const auto project = [&, zoom = kGrid / (2 * bounds.radius)](const vec3& v) {
      return vec2(glm::dot(v, right), glm::dot(v, up)) * zoom;
    };
    std::array<float, size_t{kGrid} * kGrid> clear{};
    clear.fill(1);
    for (size_t i = 0; i < cards.positions.size(); i += 4) {
      const vec3* corner = &cards.positions[i];
      const vec2 centre = project((corner[0] + corner[2]) / 2.0F - bounds.centre) + kGrid / 2.0F;
      const vec2 a = project(corner[2] - corner[1]) / 2.0F;
      const vec2 b = project(corner[0] - corner[1]) / 2.0F;
      const float area = a.x * b.y - a.y * b.x;
      const vec2 reach(std::sqrt(a.x * a.x + b.x * b.x), std::sqrt(a.y * a.y + b.y * b.y));
      const ivec2 first(glm::clamp(centre - reach + 1.0F, 0.0F, float{kGrid}));
      const ivec2 end(glm::clamp(centre + reach + 1.0F, 0.0F, float{kGrid}));
      for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
          const vec2 p = vec2(x, y) - centre;
          const vec2 onCard(p.x * b.y - p.y * b.x, a.x * p.y - a.y * p.x);
          if (glm::dot(onCard, onCard) < area * area) clear[y * kGrid + x] *= 1 - kSprigOpacity;
        }
      }
    }
    for (const float share : clear) hidden += 1 - share;
  }
  return hidden;
}

/// Scales every card about its centre.
void scaleCards(Mesh& cards, float factor) {
  for (size_t i = 0; i < cards.positions.size(); i += 4) {
    const vec3 centre = (cards.positions[i] + cards.positions[i + 2]) / 2.0F;
    for (size_t j = i; j < i + 4; ++j) cards.positions[j] = centre + (cards.positions[j] - centre) * factor;
  }
}

/// The scale at which `cards` hide `wanted`. Equal area is not enough: a few large cards overlap less than many small.
double matchCoverage(Mesh cards, const Sphere& bounds, float wanted) {
  double scale = 1;
  for (int pass = 0; pass < 3; ++pass) {
    const float coverage = coverageOf(cards, bounds);
    if (!(coverage > 0 && wanted > 0)) break;
    // Coverage grows with about the 1.5th power of the size: the square, less what overlaps.
    const float factor = std::clamp(std::pow(wanted / coverage, 1 / 1.5F), 0.7F, 1.4F);
    scaleCards(cards, factor);
    scale *= factor;
  }
  return scale;
}

/// The count that is `share` of the way from `first` to `last`, in equal ratios. It never rises.
size_t between(size_t first, size_t last, double share) {
  if (first <= last) return first;
  const auto from = static_cast<double>(first);
  return static_cast<size_t>(std::lround(from * std::pow(static_cast<double>(last) / from, share)));
}

}  // namespace

std::vector<MeshDetail> planForestDetails(const Skeleton& skeleton, const TreeOptions& options,
                                          const std::function<size_t(const MeshDetail&)>& barkTriangles) {
  double size = 0;
  for (const Ring& ring : skeleton.rings) size = std::max(size, glm::length(ring.centre) * options.scale);
  Mesh cards;
  meshLeaves(skeleton, options, {}, cards);
  const size_t allCards = cards.triangleCount() / 2;
  const Sphere bounds = allCards > 0 ? boundsOf(cards) : Sphere{};
  const float coverage = bounds.radius > 0 ? coverageOf(cards, bounds) : 0;

  std::vector<MeshDetail> details{{}};
  size_t trianglesBefore = barkTriangles({}) + 2 * allCards;
  const size_t mostBark = barkTriangles({.barkTolerance = size * kBarkTolerances[1]});
  const size_t leastBark = kLastTriangles - 2 * std::min(allCards, kLastCards);
  // The first step only simplifies the bark. The next halves the cards, and the rest go down in equal ratios.
  for (size_t step = 0; step < kBarkTolerances.size(); ++step) {
    MeshDetail detail{.barkTolerance = size * kBarkTolerances[step]};
    if (step > 0) {
      const double share = static_cast<double>(step - 1) / (kBarkTolerances.size() - 2);
      detail.maxBarkTriangles = between(mostBark, leastBark, share);
      detail.maxCards = between(std::max(allCards / 2, kLastCards), kLastCards, share);
    }
    if (detail.maxCards < allCards) {
      meshLeaves(skeleton, options, detail, cards);
      if (coverage > 0) detail.leafScale = matchCoverage(cards, bounds, coverage);
    }
    const size_t triangles = barkTriangles(detail) + cards.triangleCount();
    if (triangles >= trianglesBefore) continue;
    details.push_back(detail);
    trianglesBefore = triangles;
  }
  return details;
}

}  // namespace sylva
