#pragma once

#include "tree/detail.h"
#include "tree/options.h"
#include "tree/skeleton.h"

namespace sylva {

/// Replaces `mesh` with the leaves' cards. Returns how far they stray from full detail, in metres.
float meshLeaves(const Skeleton& skeleton, const TreeOptions& options, const MeshDetail& detail, Mesh& mesh);

}  // namespace sylva
