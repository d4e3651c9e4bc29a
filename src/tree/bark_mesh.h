#pragma once

#include "tree/detail.h"
#include "tree/options.h"
#include "tree/skeleton.h"

namespace sylva {

/// Replaces `mesh` with an open tube for each branch. Returns how far that strays from full detail, in metres.
float meshBark(const Skeleton& skeleton, const TreeOptions& options, const MeshDetail& detail, Mesh& mesh);

}  // namespace sylva
