#include "tree/wood_mesh.h"

#include <algorithm>
#include <span>

#include "core/noise.h"
#include "tree/bark_plan.h"
#include "tree/mesh_streams.h"
#include "tree/rotation.h"
#include "tree/scratch.h"

namespace sylva {
namespace {

/// A section may miss the radius by this share of its first ring's. More would fatten a whole limb for its flare.
constexpr float kMostFattening = 0.2F;

/// Its radius, in metres.
constexpr float kThickestTwig = 0.02F;
constexpr uint32_t kMostRoundedSides = 96;

struct KeptRing {
  uint32_t ring = 0;
  /// A limb's point has the sides of the ring before it, and a vertex for each.
  uint32_t sides = 0;
};

/// What a level of detail keeps of a limb.
struct LimbPlan {
  /// A range of `WoodPlan::rings`.
  size_t firstRing = 0;
  size_t ringCount = 0;
  bool swollen = false;
  size_t vertices = 0;
  float error = 0;
};

struct WoodPlan {
  Scratch<LimbPlan> limbs;
  Scratch<Showing> showings;
  Scratch<KeptRing> rings;
  size_t vertices = 0;
  size_t triangles = 0;
  float error = 0;
};

float girthOf(const WoodRing& ring, bool swollen) { return ring.radius + (swollen ? ring.swell : 0); }

/// The most by which the rings between the first and the last miss the cone that joins those two: in all, and in
/// radius alone.
vec2 strayOf(std::span<const WoodRing> rings, bool swollen) {
  const vec3 chord = rings.back().centre - rings.front().centre;
  const float chordSquared = std::max(glm::dot(chord, chord), 1e-30F);
  vec2 worst(0);
  for (const WoodRing& ring : rings.subspan(1, rings.size() - 2)) {
    const vec3 offset = ring.centre - rings.front().centre;
    const float t = std::clamp(glm::dot(offset, chord) / chordSquared, 0.0F, 1.0F);
    const float cone = glm::mix(girthOf(rings.front(), swollen), girthOf(rings.back(), swollen), t);
    const float radial = std::abs(cone - girthOf(ring, swollen));
    worst = glm::max(worst, vec2(glm::length(offset - chord * t) + radial, radial));
  }
  return worst;
}

void planLimb(const Wood& wood, uint32_t index, const MeshDetail& detail, WoodPlan& plan) {
  const WoodLimb& limb = wood.limbs[index];
  const auto rings = std::span(wood.rings).subspan(limb.firstRing, limb.ringCount);
  const auto tolerance = static_cast<float>(detail.barkTolerance);
  LimbPlan kept{.firstRing = plan.rings.size(), .swollen = limb.greatestSwell > tolerance / 2};
  Showing showing{.parent = limb.parent};
  const float unswollen = kept.swollen ? 0 : limb.greatestSwell;
  // Half of what is left goes on sides, and half on rings.
  const float allowance = (tolerance - unswollen) / 2;
  const uint32_t lobes = index == 0 ? wood.buttresses.count() : 0;
  const auto stride = static_cast<uint32_t>(std::max(detail.ringStride, 1));
  const uint32_t last = limb.ringCount - 1;
  float lostToSides = 0;
  float stray = 0;
  for (uint32_t from = 0; from < last;) {
    const WoodRing& ring = rings[from];
    const auto lost = [&](uint32_t sides) {
      return facetError(ring.radius, kept.swollen ? ring.swell : 0, lobes, sides);
    };
    const auto most = static_cast<uint32_t>(std::max(3.0, roundHalfUp(ring.sides * detail.sideFactor)));
    uint32_t sides = tolerance > 0 ? 3 : most;
    while (sides < most && lost(sides) > allowance) ++sides;
    if (detail.facetTolerance > 0 && ring.radius > kThickestTwig) {
      while (sides < kMostRoundedSides && lost(sides) > detail.facetTolerance) ++sides;
    }
    if (sides < ring.sides) lostToSides = std::max(lostToSides, lost(sides));
    plan.rings.push_back({limb.firstRing + from, sides});
    kept.vertices += sides + 1;
    showing.triangles += from == 0 ? sides : 2 * sides;

    uint32_t to = std::min(from + stride, last);
    for (; tolerance > 0 && to < last && to - from < kMaxRingStride; ++to) {
      const vec2 longer = strayOf(rings.subspan(from, to + 2 - from), kept.swollen);
      if (longer.x > allowance || longer.y > kMostFattening * ring.radius) break;
    }
    stray = std::max(stray, strayOf(rings.subspan(from, to + 1 - from), kept.swollen).x);
    from = to;
  }
  plan.rings.push_back({limb.firstRing + last, plan.rings.back().sides});
  kept.vertices += plan.rings.back().sides;
  kept.ringCount = plan.rings.size() - kept.firstRing;
  kept.error = unswollen + lostToSides + stray;
  for (uint32_t k = 0; k < last; ++k) {
    showing.silhouette += glm::distance(rings[k].centre, rings[k + 1].centre) * (rings[k].radius + rings[k + 1].radius);
  }
  if (index > 0 && (limb.baseRadius < detail.minBranchRadius || !plan.showings[limb.parent].kept)) {
    showing.kept = false;
    showing.triangles = 0;
  }
  plan.limbs.push_back(kept);
  plan.showings.push_back(showing);
}

WoodPlan planWood(const Wood& wood, const MeshDetail& detail) {
  WoodPlan plan;
  for (uint32_t i = 0; i < wood.limbs.size(); ++i) planLimb(wood, i, detail, plan);
  keepMostVisible(plan.showings, detail.maxBarkTriangles);
  for (size_t i = 0; i < plan.limbs.size(); ++i) {
    const Showing& showing = plan.showings[i];
    plan.error =
        std::max(plan.error, showing.kept ? plan.limbs[i].error : static_cast<float>(std::sqrt(showing.silhouette)));
    if (!showing.kept) continue;
    plan.vertices += plan.limbs[i].vertices;
    plan.triangles += showing.triangles;
  }
  return plan;
}

class WoodMesher {
 public:
  WoodMesher(const Wood& wood, Mesh& mesh) : wood_(wood), mesh_(mesh) {}

  void addLimb(uint32_t index, std::span<const KeptRing> rings, bool swollen) {
    limb_ = &wood_.limbs[index];
    buttressed_ = index == 0;
    swollen_ = swollen;
    for (size_t k = 0; k < rings.size(); ++k) {
      const bool point = k + 1 == rings.size();
      const KeptRing& before = rings[k > 0 ? k - 1 : 0];
      if (k > 0) join(vertex_ - before.sides - 1, before.sides, vertex_, rings[k].sides, point);
      // The point takes its slope from the last section. A blunt end does not tilt the normals of its rim.
      const size_t next = std::min(k + 1, rings.size() - 1);
      const bool rim = k > 0 && k + 2 == rings.size();
      addRing(before, rings[k], rings[rim ? k : next], point);
    }
    fillPivots(mesh_, vertex_, limb_->pivots);
  }

 private:
  [[nodiscard]] float radiusAt(const KeptRing& kept, float bearing) const {
    const WoodRing& ring = wood_.rings[kept.ring];
    if (!swollen_ || ring.swell == 0) return ring.radius;
    if (!buttressed_) return ring.radius + ring.swell;
    const Buttresses& buttresses = wood_.buttresses;
    return ring.radius +
           ring.swell * (kept.sides > 2 * buttresses.count() ? buttresses.at(bearing) : buttresses.mean());
  }

  void addRing(const KeptRing& before, const KeptRing& kept, const KeptRing& after, bool point) {
    constexpr float kNudge = 0.02F;
    const WoodRing& ring = wood_.rings[kept.ring];
    const vec3 side = glm::cross(ring.seam, ring.heading);
    const auto widening = static_cast<float>(meanWidth(ring.sides) / meanWidth(kept.sides));
    const float run = std::max(glm::distance(wood_.rings[before.ring].centre, wood_.rings[after.ring].centre), 1e-9F);
    const float ragged = kept.sides >= ring.sides ? ring.ragged : 0;
    for (uint32_t j = 0; j < kept.sides + (point ? 0 : 1); ++j, ++vertex_) {
      const float half = point ? 0.5F : 0;
      const auto sides = static_cast<float>(kept.sides);
      const float bearing = 2 * kPi * (static_cast<float>(j % kept.sides) + half) / sides;
      const SinCos spoke = sinCos(bearing);
      const vec3 out = ring.seam * static_cast<float>(spoke.cos) + side * static_cast<float>(spoke.sin);
      const float radius = radiusAt(kept, bearing);
      const float slope = (radiusAt(after, bearing) - radiusAt(before, bearing)) / run;
      const float swerve = (radiusAt(kept, bearing + kNudge) - radiusAt(kept, bearing - kNudge)) /
                           (2 * kNudge * std::max(radius, 1e-9F));
      const float splinter =
          ragged > 0 ? unitFloat(hash(kept.ring, j % kept.sides)) * (1.2F + std::sin(bearing)) / 2 : 0;
      mesh_.positions[vertex_] = ring.centre + out * (radius * widening) + ring.heading * (ragged * splinter);
      mesh_.normals[vertex_] = glm::normalize(out - ring.heading * slope - glm::cross(out, ring.heading) * swerve);
      mesh_.uvs[vertex_] = {(static_cast<float>(j) + half) / sides * limb_->wraps, ring.v};
      mesh_.sway[vertex_] = ring.sway;
    }
  }

  /// Fills the band between two rings, whose sides may differ, by always stepping the one that is behind.
  void join(uint32_t lower, uint32_t lowerSides, uint32_t upper, uint32_t upperSides, bool point) {
    const auto add = [this](uint32_t a, uint32_t b, uint32_t c) {
      for (const uint32_t corner : {a, b, c}) mesh_.indices[index_++] = corner;
    };
    for (uint32_t i = 0, j = 0; i < lowerSides || j < upperSides;) {
      if (j == upperSides || (i < lowerSides && (2 * i + 1) * upperSides <= (2 * j + 1) * lowerSides)) {
        add(lower + i, upper + j, lower + i + 1);
        ++i;
      } else {
        if (!point) add(lower + i, upper + j, upper + j + 1);
        ++j;
      }
    }
  }

  const Wood& wood_;
  Mesh& mesh_;
  const WoodLimb* limb_ = nullptr;
  bool buttressed_ = false;
  bool swollen_ = false;
  uint32_t vertex_ = 0;
  size_t index_ = 0;
};

}  // namespace

float meshWood(const Wood& wood, const MeshDetail& detail, Mesh& mesh) {
  const WoodPlan plan = planWood(wood, detail);
  mesh = blankMesh(plan.vertices, plan.triangles);
  WoodMesher mesher(wood, mesh);
  for (uint32_t i = 0; i < plan.limbs.size(); ++i) {
    const LimbPlan& limb = plan.limbs[i];
    if (plan.showings[i].kept)
      mesher.addLimb(i, std::span(plan.rings).subspan(limb.firstRing, limb.ringCount), limb.swollen);
  }
  return plan.error;
}

size_t woodTriangleCount(const Wood& wood, const MeshDetail& detail) { return planWood(wood, detail).triangles; }

}  // namespace sylva
