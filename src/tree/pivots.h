#pragma once

#include "core/mesh.h"
#include "tree/scratch.h"
#include "tree/skeleton.h"

namespace sylva {

/// The values of `Mesh::branchPivots` and `Mesh::twigPivots`.
struct Pivots {
  vec4 branch{0, 0, 0, kRigid};
  vec4 twig{0, 0, 0, kRigid};
};

/// For each branch, and so for its leaves. `scale` is metres for each of the skeleton's units.
Scratch<Pivots> pivotsOf(const Skeleton& skeleton, double scale);

/// Gives `pivots` to the vertices before `end` that have none yet.
inline void fillPivots(Mesh& mesh, size_t end, const Pivots& pivots) {
  mesh.branchPivots.reserve(mesh.positions.size());
  mesh.twigPivots.reserve(mesh.positions.size());
  mesh.branchPivots.resize(end, pivots.branch);
  mesh.twigPivots.resize(end, pivots.twig);
}

}  // namespace sylva
