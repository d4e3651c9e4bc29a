#include "tree/leaf_groups.h"

#include <algorithm>
#include <limits>

#include "tree/rotation.h"

namespace sylva {
namespace {

/// A card may be this many times as wide as the space that its members fill. Where leaves are packed tighter, as at
/// the top of a conifer, they hide each other, and all their area would only blunt the outline.
constexpr float kMaxOverhang = 1.5F;

struct Member {
  vec3 centre;
  float area;
  float occlusion;
  uint32_t leaf;
};

struct Moments {
  vec3 mean;
  vec3 variance;
};

Moments momentsOf(std::span<const Member> members) {
  dvec3 sum(0);
  dvec3 squares(0);
  for (const Member& member : members) {
    const dvec3 centre(member.centre);
    sum += centre;
    squares += centre * centre;
  }
  const auto count = static_cast<double>(members.size());
  return {sum / count, glm::max(squares / count - (sum / count) * (sum / count), 0.0)};
}

LeafGroup merge(std::span<const Member> members, const Moments& moments, int cardsPerLeaf) {
  LeafGroup group{.centre = moments.mean};
  float area = 0;
  float brightest = 0;
  float nearest = std::numeric_limits<float>::infinity();
  const auto count = static_cast<float>(members.size());
  for (const Member& member : members) {
    const float distance = glm::distance(member.centre, moments.mean);
    if (distance < nearest) group.leaf = member.leaf;
    nearest = std::min(nearest, distance);
    group.meanDistance += distance / count;
    area += member.area;
    group.occlusion += member.occlusion / count;
    brightest = std::max(brightest, member.occlusion);
  }
  group.occlusion = std::min(glm::mix(group.occlusion, brightest, 0.15F), brightest);
  // A sprig fills about a disc of its card, whose variance over all axes is an eighth of the card's area.
  const float filled = std::sqrt(8 * (moments.variance.x + moments.variance.y + moments.variance.z) + area / count);
  group.size = std::min(std::sqrt(area * static_cast<float>(cardsPerLeaf)), kMaxOverhang * filled);
  return group;
}

/// Halves the members across their widest spread until there are `count` groups.
void divide(std::span<Member> members, size_t count, int cardsPerLeaf, std::vector<LeafGroup>& groups) {
  const Moments moments = momentsOf(members);
  if (count == 1) return groups.push_back(merge(members, moments, cardsPerLeaf));
  const vec3& spread = moments.variance;
  const int axis = spread.x > std::max(spread.y, spread.z) ? 0 : spread.y > spread.z ? 1 : 2;
  // A whole sort with no ties, so that every standard library gives the same groups in the same order.
  std::ranges::sort(members, [axis](const Member& a, const Member& b) {
    return a.centre[axis] != b.centre[axis] ? a.centre[axis] < b.centre[axis] : a.leaf < b.leaf;
  });
  const size_t split = members.size() * (count / 2) / count;
  divide(members.first(split), count / 2, cardsPerLeaf, groups);
  divide(members.subspan(split), count - count / 2, cardsPerLeaf, groups);
}

}  // namespace

std::vector<LeafGroup> groupLeaves(std::span<const Leaf> leaves, size_t count, int cardsPerLeaf) {
  std::vector<Member> members;
  members.reserve(leaves.size());
  for (const Leaf& leaf : leaves) {
    members.push_back({vec3(leaf.point) + axisY(leaf.rotation) * (leaf.size / 2), leaf.size * leaf.size, leaf.occlusion,
                       static_cast<uint32_t>(members.size())});
  }
  count = std::min(count, leaves.size());
  std::vector<LeafGroup> groups;
  groups.reserve(count);
  if (count > 0) divide(members, count, cardsPerLeaf, groups);
  return groups;
}

}  // namespace sylva
