#include "tree/bark_mesh.h"

#include <algorithm>

#include "tree/mesh_streams.h"
#include "tree/pivots.h"
#include "tree/rotation.h"
#include "tree/scratch.h"
#include "tree/vertex_data.h"
#include "tree/wide_vectors.h"

namespace sylva {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

/// A vertex's place round a ring.
struct Spoke {
  SinCos angle;
  double share;
};

/// The axes that a ring's vertices are laid out on, and how many turns they lag the ring's own.
struct RingAxes {
  dvec3 x;
  dvec3 z;
  double turns = 0;
};

/// `axes`, turned in their plane to line up with `before`. A long section that kept its twist would wring itself thin.
RingAxes untwisted(const RingAxes& axes, const RingAxes& before) {
  const double angle = std::atan2(glm::dot(before.x, axes.z) - glm::dot(before.z, axes.x),
                                  glm::dot(before.x, axes.x) + glm::dot(before.z, axes.z));
  const SinCos turn = sinCos(angle);
  return {axes.x * turn.cos + axes.z * turn.sin, axes.z * turn.cos - axes.x * turn.sin,
          before.turns + std::remainder(angle / kTurn - before.turns, 1.0)};
}

class BarkMesher {
 public:
  BarkMesher(const Skeleton& skeleton, const TreeOptions& options, bool keepWidth, Mesh& mesh)
      : skeleton_(skeleton), options_(options), keepWidth_(keepWidth), mesh_(mesh) {
    if (keepWidth) tipAxes_.resize(skeleton.branches.size());
  }

  void addTube(const BarkTube& tube, const uint32_t* keptRings) {
    if (spokes_.size() != tube.sides + 1) laySpokes(tube.sides);
    addIndices(tube);

    const Branch& branch = skeleton_.branches[tube.branch];
    const double widening = keepWidth_ ? meanWidth(sidesOf(branch)) / meanWidth(tube.sides) : 1;
    const double perHeight = 1 / std::max(skeleton_.height, 1e-9);
    const float perRing = 1 / static_cast<float>(branch.ringCount - 1);
    RingAxes before = keepWidth_ && branch.continuesParent ? tipAxes_[branch.parent] : RingAxes{};
    for (uint32_t k = 0; k < tube.ringCount; ++k) {
      const Ring& ring = skeleton_.rings[branch.firstRing + keptRings[k]];
      RingAxes axes{axisX(ring.rotation), axisZ(ring.rotation)};
      if (keepWidth_ && (k > 0 || branch.continuesParent)) axes = untwisted(axes, before);
      before = axes;
      const vec3 data = branch.at(std::min(static_cast<float>(keptRings[k]) * perRing, 1.0F));
      const float v = options_.barkUv == BarkUv::Continuous ? data.z : static_cast<float>(k % 2);
      addRing(ring.centre * options_.scale, ring.radius * options_.scale * widening, axes, branch.wraps, v,
              barkSway(branch, data, ring.centre.y * perHeight));
    }
    if (keepWidth_) tipAxes_[tube.branch] = before;
  }

 private:
  void laySpokes(uint32_t sides) {
    spokes_.resize(sides + 1);
    for (uint32_t j = 0; j < sides; ++j) spokes_[j] = {sinCos(kTurn * j / sides), static_cast<double>(j) / sides};
    spokes_[sides] = {spokes_[0].angle, 1};
  }

  void addIndices(const BarkTube& tube) {
    const uint32_t sides = tube.sides;
    uint32_t* out = &mesh_.indices[index_];
    index_ += 3 * tube.triangleCount();
    for (uint32_t k = 0; k + 1 < tube.ringCount; ++k) {
      const uint32_t first = vertex_ + k * (sides + 1);
      for (uint32_t a = first; a < first + sides; ++a, out += 6) {
        const uint32_t b = a + sides + 1;
        out[0] = a;
        out[1] = b;
        out[2] = a + 1;
        out[3] = a + 1;
        out[4] = b;
        out[5] = b + 1;
      }
    }
  }

  void addRing(const dvec3& centre, double radius, const RingAxes& axes, double wraps, float v, const vec4& sway) {
    for (const Spoke& spoke : spokes_) {
      const dvec3 normal = axes.x * spoke.angle.cos + axes.z * spoke.angle.sin;
      mesh_.positions[vertex_] = centre + normal * radius;
      mesh_.normals[vertex_] = normal;
      mesh_.uvs[vertex_] = vec2((spoke.share + axes.turns) * wraps, v);
      mesh_.sway[vertex_] = sway;
      ++vertex_;
    }
  }

  const Skeleton& skeleton_;
  const TreeOptions& options_;
  bool keepWidth_;
  Mesh& mesh_;
  Scratch<Spoke> spokes_;
  /// By branch, for the one that goes on from it.
  Scratch<RingAxes> tipAxes_;
  uint32_t vertex_ = 0;
  size_t index_ = 0;
};

}  // namespace

Mesh meshTubes(const Skeleton& skeleton, const TreeOptions& options, const BarkPlan& plan, TubeStyle style) {
  size_t vertices = 0;
  for (const BarkTube& tube : plan.tubes) vertices += tube.vertexCount();
  Mesh mesh = blankMesh(vertices, plan.triangleCount());
  BarkMesher mesher(skeleton, options, style.keepWidth, mesh);
  onWidestVectors([&] {
    for (const BarkTube& tube : plan.tubes) mesher.addTube(tube, &plan.rings[tube.firstRing]);
  });
  if (style.pivots) {
    const Scratch<Pivots> pivots = pivotsOf(skeleton, options.scale);
    for (const BarkTube& tube : plan.tubes) {
      fillPivots(mesh, mesh.branchPivots.size() + tube.vertexCount(), pivots[tube.branch]);
    }
  }
  return mesh;
}

}  // namespace sylva
