#pragma once

#include "core/mesh.h"
#include "tree/leaf_clusters.h"
#include "tree/options.h"

namespace sylva {

/// Replaces `mesh` with a blob for each cluster, sharing vertices and with no normals, less the triangles that are
/// hidden in another. Returns the mean distance of the leaves from their blob's centre, in metres.
float meshBlobs(const Skeleton& skeleton, const TreeOptions& options, const LeafClusters& clusters, int blobDetail,
                Mesh& mesh);

}  // namespace sylva
