#pragma once

#include "core/mesh.h"
#include "tree/options.h"
#include "tree/rotation.h"

namespace sylva {

/// Turns a branch of `radius` that has reached `point` towards the nearest bar.
Quat pullToTrellis(const TrellisOptions& trellis, const dvec3& point, double radius, const Quat& rotation);

/// How many vertices `meshTrellis` gives. It may be too many for an integer.
double trellisVertexCount(const TrellisOptions& trellis);

/// The horizontal bars from the bottom up, then the vertical ones along X. Empty unless enabled and visible.
Mesh meshTrellis(const TrellisOptions& trellis, double scale);

}  // namespace sylva
