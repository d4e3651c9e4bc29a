#include "tree/low_poly.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/colour.h"
#include "tree/bark_mesh.h"
#include "tree/blobs.h"
#include "tree/trellis.h"
#include "tree/wood.h"

namespace sylva {
namespace {

constexpr std::array<double, 3> kSideFactors{1, 0.75, 0.5};

/// Gives each triangle that has an area its own vertices, and its own normal.
Mesh faceted(const Mesh& mesh) {
  Mesh flat;
  std::vector<uint32_t> corners;
  corners.reserve(mesh.indices.size());
  flat.normals.reserve(mesh.indices.size());
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const uint32_t* face = &mesh.indices[i];
    const glm::dvec3 origin(mesh.positions[face[0]]);
    const glm::dvec3 normal =
        glm::cross(glm::dvec3(mesh.positions[face[1]]) - origin, glm::dvec3(mesh.positions[face[2]]) - origin);
    if (!(glm::length(normal) > 0)) continue;
    corners.insert(corners.end(), face, face + 3);
    flat.normals.insert(flat.normals.end(), 3, glm::normalize(normal));
  }
  const auto gather = [&](auto stream) {
    (flat.*stream).reserve(corners.size());
    for (const uint32_t corner : corners) (flat.*stream).push_back((mesh.*stream)[corner]);
  };
  gather(&Mesh::positions);
  gather(&Mesh::uvs);
  gather(&Mesh::sway);
  gather(&Mesh::branchPivots);
  gather(&Mesh::twigPivots);
  gather(&Mesh::colours);
  flat.indices.resize(corners.size());
  std::iota(flat.indices.begin(), flat.indices.end(), 0);
  return flat;
}

Mesh meshLowPolyBark(const Skeleton& skeleton, const TreeOptions& options, const BarkPlan& plan) {
  Mesh bark = meshTubes(skeleton, options, plan, {.keepWidth = true, .pivots = true});
  bark.colours.assign(bark.positions.size(), linearFromHex(options.lowPoly.barkColor));
  std::vector<bool> goesOn(skeleton.branches.size());
  for (const BarkTube& tube : plan.tubes) {
    const Branch& branch = skeleton.branches[tube.branch];
    if (branch.continuesParent) goesOn[branch.parent] = true;
  }
  auto next = bark.positions.begin();
  for (const BarkTube& tube : plan.tubes) {
    const Branch& branch = skeleton.branches[tube.branch];
    if (tube.branch == 0 && options.production) {
      std::for_each_n(next, tube.sides + 1, [](vec3& position) { position.y -= kBuriedLength; });
    }
    next += static_cast<ptrdiff_t>(tube.vertexCount());
    const vec3 tip(skeleton.rings[branch.firstRing + branch.ringCount - 1].centre * options.scale);
    if (!goesOn[tube.branch]) std::fill(next - tube.sides - 1, next, tip);
  }
  return bark;
}

}  // namespace

std::vector<TreeLevel> meshLowPoly(const Skeleton& skeleton, const TreeOptions& options) {
  const LowPolyOptions& lowPoly = options.lowPoly;
  LeafClusters clusters(skeleton.leaves, lowPoly.blobSize, lowPoly.stacked);
  const size_t blobs = std::min<size_t>(clusters.size(), lowPoly.maxBlobs);
  std::vector<TreeLevel> levels(kSideFactors.size());
  float error = 0;
  for (size_t i = 0; i < levels.size(); ++i) {
    const MeshDetail detail{.ringStride = lowPoly.sectionStride * (1 << i),
                            .sideFactor = lowPoly.segmentFactor * kSideFactors[i],
                            .minBranchRadius = lowPoly.minBranchRadius};
    const BarkPlan plan = planBark(skeleton, detail, options.scale);
    clusters.mergeDownTo(blobs >> i);
    Mesh foliage;
    const float blobError = meshBlobs(skeleton, options, clusters, i == 0 ? lowPoly.blobDetail : 0, foliage);
    error = std::max({error, blobError, static_cast<float>(plan.error * options.scale)});
    levels[i] = {faceted(meshLowPolyBark(skeleton, options, plan)), faceted(foliage),
                 meshTrellis(options.trellis, options.scale), error};
  }
  return levels;
}

}  // namespace sylva
