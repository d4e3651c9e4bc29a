#include "tree/generator.h"

#include <algorithm>

#include "tree/bark_mesh.h"
#include "tree/forest_details.h"
#include "tree/growth.h"
#include "tree/leaf_mesh.h"
#include "tree/low_poly.h"
#include "tree/trellis.h"
#include "tree/vertex_data.h"
#include "tree/wood_mesh.h"

namespace sylva {
namespace {

/// Ez Tree has a tree for any spelling, so we grow it; but it is seldom the one that was meant.
void warnOfSpellings(const TreeOptions& options, std::string_view source, Warnings& warnings) {
  if (!options.deciduous() && !options.evergreen()) {
    warnings.push_back(fmt::format(R"({}: type is "{:.60}", so no branch tapers; write "deciduous" or "evergreen")",
                                   source, options.type));
  }
  if (!options.leaves.doubled() && options.leaves.billboard != "single") {
    warnings.push_back(
        fmt::format(R"({}: leaves.billboard is "{:.60}", so a leaf is one card; write "single" or "double")", source,
                    options.leaves.billboard));
  }
}

}  // namespace

void TreeGenerator::grow(const TreeOptions& options, std::string_view source, Warnings& warnings) {
  try {
    growSkeleton(options, source, warnings, skeleton_);
    addVertexData(options, skeleton_);
    if (options.production) shapeWood(skeleton_, options, source, wood_);
  } catch (...) {
    *this = {};
    throw;
  }
  warnOfSpellings(options, source, warnings);
  options_ = options;
}

TreeLevel TreeGenerator::mesh(const MeshDetail& detail) const {
  TreeLevel level;
  if (options_.production) {
    level.error = meshWood(wood_, detail, level.bark);
  } else {
    const BarkPlan plan = planBark(skeleton_, detail, options_.scale);
    level.bark = meshTubes(skeleton_, options_, plan, {.keepWidth = detail.barkTolerance > 0, .pivots = detail.pivots});
    level.error = static_cast<float>(plan.error * options_.scale);
  }
  level.error = std::max(level.error, meshLeaves(skeleton_, options_, detail, level.leaves));
  level.trellis = meshTrellis(options_.trellis, options_.scale);
  return level;
}

std::vector<TreeLevel> TreeGenerator::meshLevels(std::span<const MeshDetail> details) const {
  std::vector<TreeLevel> levels;
  levels.reserve(details.size());
  float error = 0;
  for (const MeshDetail& detail : details) {
    TreeLevel& level = levels.emplace_back(mesh(detail));
    level.error = error = std::max(error, level.error);
  }
  return levels;
}

std::vector<MeshDetail> TreeGenerator::forestDetails() const {
  return planForestDetails(skeleton_, options_, [this](const MeshDetail& detail) { return barkTriangleCount(detail); });
}

size_t TreeGenerator::barkTriangleCount(const MeshDetail& detail) const {
  return options_.production ? woodTriangleCount(wood_, detail)
                             : planBark(skeleton_, detail, options_.scale).triangleCount();
}

std::vector<TreeLevel> TreeGenerator::lowPolyLevels() const { return meshLowPoly(skeleton_, options_); }

float TreeGenerator::cardSize() const { return static_cast<float>(meanCardSize(skeleton_.leaves) * options_.scale); }

TrunkCapsule TreeGenerator::trunk() const { return trunkCapsule(skeleton_, options_.scale); }

}  // namespace sylva
