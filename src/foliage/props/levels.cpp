#include "foliage/props/levels.h"

#include <algorithm>
#include <cmath>

#include "foliage/props/simplify.h"

namespace sylva {
namespace {

/// The furthest that either surface is from the other, at a sample of places on each.
float distanceBetween(const Shell& fine, const TriangleTree& fineTree, const Shell& coarse) {
  constexpr size_t kSamples = 1500;
  const TriangleTree coarseTree(coarse.triangles());
  float furthest = 0;
  for (size_t i = 0; i < fine.vertices.size(); i += 1 + fine.vertices.size() / kSamples) {
    furthest = std::max(furthest, coarseTree.nearestTo(fine.vertices[i].position).distance);
  }
  for (size_t i = 0; i < coarse.triangleCount(); i += 1 + 3 * coarse.triangleCount() / kSamples) {
    furthest = std::max(furthest, fineTree.nearestTo(coarse.triangle(i).centre()).distance);
  }
  return furthest;
}

/// Draws in the triangles that span hollows, which would shut out the light from the true surface under them.
void sinkInto(const TriangleTree& solid, Shell& shell) {
  constexpr int kPasses = 5;
  constexpr std::array<vec3, 4> kProbes{
      {{1 / 3.0F, 1 / 3.0F, 1 / 3.0F}, {0.5F, 0.5F, 0}, {0, 0.5F, 0.5F}, {0.5F, 0, 0.5F}}};
  const std::vector<uint32_t> places = shell.places();
  std::vector<vec3> positions(places.size());
  for (size_t i = 0; i < places.size(); ++i) positions[places[i]] = shell.vertices[i].position;
  for (int pass = 0; pass < kPasses; ++pass) {
    for (size_t i = 0; i < shell.indices.size(); i += 3) {
      const auto corner = [&](int n) -> vec3& { return positions[places[shell.indices[i + n]]]; };
      for (const vec3& weights : kProbes) {
        const vec3 probe = weights.x * corner(0) + weights.y * corner(1) + weights.z * corner(2);
        if (solid.encloses(probe)) continue;
        const vec3 inwards = (solid.nearestTo(probe).point - probe) / glm::dot(weights, weights);
        for (int n = 0; n < 3; ++n) corner(n) += weights[n] * inwards;
      }
    }
    for (vec3& position : positions) {
      if (!solid.encloses(position)) position = solid.nearestTo(position).point;
    }
  }
  for (size_t i = 0; i < places.size(); ++i) shell.vertices[i].position = positions[places[i]];
}

/// The vertices that survive are those of cracks and edges, whose dark colours would spread over whole faces. Each
/// takes the mean colour of the surface under its triangles instead.
void recolour(const Shell& fine, const TriangleTree& fineTree, Shell& shell) {
  std::vector<vec4> sums(shell.vertices.size(), vec4(0));
  for (size_t i = 0; i < shell.triangleCount(); ++i) {
    const Triangle triangle = shell.triangle(i);
    const size_t under = fineTree.nearestTo(triangle.centre()).triangle;
    vec4 colour(0);
    for (size_t n = 0; n < 3; ++n) colour += vec4(fine.vertices[fine.indices[3 * under + n]].colour, 1);
    for (size_t n = 0; n < 3; ++n) sums[shell.indices[3 * i + n]] += colour * glm::length(triangle.facing());
  }
  for (size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].w > 0) shell.vertices[i].colour = vec3(sums[i]) / sums[i].w;
  }
}

}  // namespace

void addCoarserLevels(Model& model, size_t coarsest) {
  if (model.levels.empty()) return;
  model.levels.resize(1);
  coarsest = std::max<size_t>(coarsest, 1);
  const Shell fine = shellOf(model.levels[0].parts);
  if (fine.triangleCount() <= coarsest) return;
  const TriangleTree fineTree(fine.triangles());
  const double reduction = static_cast<double>(fine.triangleCount()) / coarsest;
  const int steps = std::clamp<int>(std::lround(std::log2(reduction) / 2), 1, kMaxLevels - 1);
  Shell source = fine;
  for (int left = steps - 1; left >= 0; --left) {
    Shell shell = simplified(source, std::lround(coarsest * std::pow(reduction, static_cast<double>(left) / steps)));
    // A level that lost its seams has a chart for every triangle, and is no source for the next.
    if (shell.vertices.size() < shell.indices.size()) source = shell;
    recolour(fine, fineTree, shell);
    if (left == 0) sinkInto(fineTree, shell);
    const float error = std::max(distanceBetween(fine, fineTree, shell), 1.05F * model.levels.back().error + 1e-6F);
    model.levels.push_back({partsOf(shell), error});
  }
}

}  // namespace sylva
