#include "tree/leaf_mesh.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "tree/leaf_groups.h"
#include "tree/mesh_streams.h"
#include "tree/pivots.h"
#include "tree/rotation.h"
#include "tree/scratch.h"
#include "tree/wide_vectors.h"

namespace sylva {
namespace {

/// A vector with a spare lane, so that each sum or product is one instruction.
using Lanes = float __attribute__((vector_size(16)));

Lanes lanesOf(const vec3& v) { return Lanes{v.x, v.y, v.z, 0}; }

void store(vec3* out, const std::array<Lanes, 4>& corners) {
  for (size_t i = 0; i < 4; ++i) std::memcpy(out + i, &corners[i], sizeof(vec3));
}

/// Which of a leaf's two crossed cards to write.
enum class Cards { First, Second, Both };

class CardWriter {
 public:
  CardWriter(const Skeleton& skeleton, const TreeOptions& options, const MeshDetail& detail, size_t cards, Mesh& mesh)
      : skeleton_(skeleton), scale_(options.scale), rounded_(options.leaves.roundedNormals), mesh_(mesh) {
    mesh = blankMesh(4 * cards, 2 * cards);
    if (options.production || detail.pivots) pivots_ = pivotsOf(skeleton, scale_);
  }

  /// Writes `leaf` with its stalk at `stalk` and cards of `size`. Its normals are rounded as for a card of `roundness`.
  void add(const Leaf& leaf, const dvec3& stalk, float size, float roundness, Cards cards) {
    const Lanes x = lanesOf(axisX(leaf.rotation));
    const Lanes y = lanesOf(axisY(leaf.rotation));
    const Lanes z = lanesOf(axisZ(leaf.rotation));
    // The stalk in two floats, so that a corner is rounded once, as Ez Tree's is.
    const dvec3 foot = stalk * scale_;
    const vec3 roughFoot(foot);
    const Lanes rough = lanesOf(roughFoot);
    const Lanes bottom = lanesOf(foot - dvec3(roughFoot));
    const float side = size * static_cast<float>(scale_);
    const Lanes top = bottom + y * side;
    const vec3 wind = skeleton_.branches[leaf.branch].at(leaf.attachment);
    const vec4 sway(wind.x, 1, wind.y, leaf.occlusion);
    const auto addCard = [&](Lanes right, const std::array<Lanes, 4>& normals) {
      store(&mesh_.positions[vertex_],
            {rough + (top - right), rough + (bottom - right), rough + (bottom + right), rough + (top + right)});
      store(&mesh_.normals[vertex_], normals);
      finishCard(sway);
    };

    // A rounded normal is unit(z + corner). Its length is taken in the leaf's own frame, where nothing cancels.
    const float s = rounded_ ? roundness : 0;
    const float h = s / 2;
    const Lanes squares{1 + h * h + s * s, 1 + h * h, (1 + h) * (1 + h) + s * s, (1 - h) * (1 - h) + s * s};
    const Lanes inverse =
        1 / Lanes{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2]), std::sqrt(squares[3])};
    const Lanes up = y * s;
    if (cards != Cards::Second) {
      const Lanes left = z - x * h;
      const Lanes right = z + x * h;
      addCard(x * (side / 2),
              {(left + up) * inverse[0], left * inverse[1], right * inverse[1], (right + up) * inverse[0]});
    }
    if (cards != Cards::First) {
      addCard(z * (-side / 2), {(z * (1 + h) + up) * inverse[2], z * std::copysign(1.0F, 1 + h),
                                z * std::copysign(1.0F, 1 - h), (z * (1 - h) + up) * inverse[3]});
    }
    if (!pivots_.empty()) fillPivots(mesh_, vertex_, pivots_[leaf.branch]);
  }

 private:
  void finishCard(const vec4& sway) {
    static constexpr std::array<vec2, 4> kUvs{{{0, 1}, {0, 0}, {1, 0}, {1, 1}}};
    const uint32_t a = vertex_;
    const std::array<uint32_t, 6> indices{a, a + 1, a + 2, a, a + 2, a + 3};
    std::memcpy(&mesh_.uvs[a], kUvs.data(), sizeof kUvs);
    std::memcpy(&mesh_.indices[size_t{a} / 4 * 6], indices.data(), sizeof indices);
    vec4* out = &mesh_.sway[a];
    out[0] = out[1] = out[2] = out[3] = sway;
    vertex_ = a + 4;
  }

  const Skeleton& skeleton_;
  double scale_;
  bool rounded_;
  Mesh& mesh_;
  Scratch<Pivots> pivots_;
  uint32_t vertex_ = 0;
};

/// One card for each group of neighbours. The error is how far a leaf is from its card's centre, or how far the
/// card's edges have moved out, whichever is more on average.
double addGroupCards(const Skeleton& skeleton, const TreeOptions& options, const MeshDetail& detail, Mesh& mesh) {
  const bool doubled = options.leaves.doubled();
  const std::vector<LeafGroup> groups = groupLeaves(skeleton.leaves, detail.maxCards, options.leaves.cardsPerLeaf());
  CardWriter writer(skeleton, options, detail, groups.size(), mesh);
  double distance = 0;
  double growth = 0;
  for (size_t i = 0; i < groups.size(); ++i) {
    const LeafGroup& group = groups[i];
    Leaf leaf = skeleton.leaves[group.leaf];
    leaf.occlusion = group.occlusion;
    const float size = std::copysign(group.size * static_cast<float>(detail.leafScale), leaf.size);
    // Neighbours take turns, so that together they still show from every side.
    writer.add(leaf, group.centre - axisY(leaf.rotation) * (size / 2), size, leaf.size,
               doubled && i % 2 == 1 ? Cards::Second : Cards::First);
    distance += group.meanDistance;
    growth += (std::abs(size) - std::abs(leaf.size)) / 2;
  }
  return groups.empty() ? skeleton.height : std::max(distance, growth) / static_cast<double>(groups.size());
}

/// Ez Tree's cards. The error is the mean distance of a dropped leaf from the kept one before it or, if that is less,
/// how far the cards' edges have moved.
double addEveryNthLeaf(const Skeleton& skeleton, const TreeOptions& options, const MeshDetail& detail, Mesh& mesh) {
  const std::vector<Leaf>& leaves = skeleton.leaves;
  const auto stride = static_cast<size_t>(std::max(detail.leafStride, 1));
  const size_t kept = (leaves.size() + stride - 1) / stride;
  const bool doubled = options.leaves.doubled() && !detail.singleCards;
  CardWriter writer(skeleton, options, detail, doubled ? 2 * kept : kept, mesh);
  double distance = 0;
  for (size_t i = 0; i < leaves.size(); i += stride) {
    const Leaf& leaf = leaves[i];
    const auto size = static_cast<float>(leaf.size * detail.leafScale);
    writer.add(leaf, leaf.point, size, size, doubled ? Cards::Both : Cards::First);
    for (size_t j = i + 1; j < std::min(i + stride, leaves.size()); ++j) {
      distance += glm::distance(leaves[j].point, leaf.point);
    }
  }
  if (leaves.empty()) return 0;
  const double halfCard = std::abs(options.leaves.size) / 2;
  return std::max({distance / static_cast<double>(std::max<size_t>(leaves.size() - kept, 1)),
                   halfCard * std::abs(detail.leafScale - 1), doubled == options.leaves.doubled() ? 0 : halfCard / 2});
}

}  // namespace

float meshLeaves(const Skeleton& skeleton, const TreeOptions& options, const MeshDetail& detail, Mesh& mesh) {
  const bool grouped = skeleton.leaves.size() * options.leaves.cardsPerLeaf() > detail.maxCards;
  const double error = grouped ? addGroupCards(skeleton, options, detail, mesh)
                               : onWidestVectors([&] { return addEveryNthLeaf(skeleton, options, detail, mesh); });
  return static_cast<float>(error * options.scale);
}

}  // namespace sylva
