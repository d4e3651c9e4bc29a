#include "foliage/bake/clumps.h"

#include <algorithm>
#include <cmath>
#include <glm/exponential.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <span>

#include "core/noise.h"
#include "core/tangents.h"

namespace sylva::bake {
namespace {

using glm::mat3;

/// A card's leaves as a cloud.
struct Member {
  uint32_t card;
  float area;
  vec3 centre;
  /// One standard deviation each.
  vec3 across;
  vec3 up;
};

struct Cloud {
  float area = 0;
  vec3 centre{0};
  /// Of the members' centres alone, and of all their leaves.
  mat3 scatter{0};
  mat3 covariance{0};
};

float traceOf(const mat3& m) { return m[0][0] + m[1][1] + m[2][2]; }

Cloud cloudOf(std::span<const Member> members) {
  Cloud cloud;
  for (const Member& member : members) {
    cloud.area += member.area;
    cloud.centre += (member.centre - cloud.centre) * (member.area / cloud.area);
  }
  for (const Member& member : members) {
    const float weight = member.area / cloud.area;
    const vec3 offset = member.centre - cloud.centre;
    cloud.scatter += glm::outerProduct(offset, offset * weight);
    cloud.covariance +=
        glm::outerProduct(member.across, member.across * weight) + glm::outerProduct(member.up, member.up * weight);
  }
  cloud.covariance += cloud.scatter;
  return cloud;
}

/// The lower triangular matrix that takes the unit ball to a cloud of this covariance (Cholesky).
mat3 rootOf(const mat3& c) {
  const vec3 x = c[0] / std::sqrt(c[0][0]);
  const float yy = std::sqrt(c[1][1] - x.y * x.y);
  const float yz = (c[1][2] - x.y * x.z) / yy;
  return {x, {0, yy, yz}, {0, 0, std::sqrt(c[2][2] - x.z * x.z - yz * yz)}};
}

vec3 randomDirection(Random& random) {
  const float y = random.between(-1, 1);
  const float angle = random.between(0, 2 * kPi);
  return {std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle)};
}

/// Two cards at right angles, turned at random in the space where the clump is a ball. Sections of a ball show half its
/// outline on average from any side, and stretching keeps that so: flat boughs get flat cards, and upright twigs
/// upright.
std::array<ClumpCard, 2> crossedCards(const Cloud& cloud, const vec3& growth, const vec3& outward, Random& random) {
  // A little roundness keeps a lone card's clump from being quite flat.
  const mat3 root = rootOf(cloud.covariance + mat3(0.04F * traceOf(cloud.covariance)));
  const vec3 along = unitNormal(glm::inverse(root) * growth);
  const vec3 hinge = unitNormal(0.7F * along + randomDirection(random));
  const vec3 first = unitNormal(glm::cross(hinge, randomDirection(random)));
  const auto cardFacing = [&](const vec3& normal) {
    // Of all pairs of axes at right angles in the ball, one is still so in the tree, and shears no leaf.
    const vec3 other = glm::cross(normal, hinge);
    const vec3 a = root * hinge;
    const vec3 b = root * other;
    const float turn = std::atan2(2 * glm::dot(a, b), glm::dot(a, a) - glm::dot(b, b)) / 2;
    vec3 up = hinge * std::cos(turn) + other * std::sin(turn);
    if (const vec3 next = glm::cross(normal, up); std::abs(glm::dot(next, along)) > std::abs(glm::dot(up, along)))
      up = next;
    if (glm::dot(up, along) < 0) up = -up;
    const ClumpCard card{root * glm::cross(up, normal), root * up, root * normal};
    return glm::dot(glm::cross(card.across, card.up), outward) >= 0 ? card
                                                                    : ClumpCard{-card.across, card.up, -card.depth};
  };
  return {cardFacing(first), cardFacing(glm::cross(hinge, first))};
}

class Divider {
 public:
  Divider(const Mesh& cards, const vec3& crownCentre, float side)
      : cards_(cards), crownCentre_(crownCentre), side_(side) {}

  void divide(std::span<Member> members) {
    const Cloud cloud = cloudOf(members);
    vec3 axis = glm::normalize(vec3(0.5F, 0.6F, 0.7F));
    for (int i = 0; i < 6; ++i) axis = unitNormal(cloud.scatter * axis);
    // A rod is four standard deviations long.
    const bool small = 16 * glm::dot(axis, cloud.covariance * axis) <= side_ * side_;
    const size_t split = small || members.size() <= 4 ? 0 : splitInTwo(members, cloud, axis);
    if (split == 0 || split == members.size()) return addClump(members, cloud);
    divide(members.first(split));
    divide(members.subspan(split));
  }

  std::vector<Clump> clumps;

 private:
  /// Two-means, from a cut across `axis`. Returns the size of the first half.
  static size_t splitInTwo(std::span<Member> members, const Cloud& cloud, vec3 axis) {
    vec3 middle = cloud.centre;
    const auto isBehind = [&](const Member& member) { return glm::dot(member.centre - middle, axis) < 0; };
    for (int round = 0; round < 3; ++round) {
      std::array<vec4, 2> sums{vec4(0), vec4(0)};
      for (const Member& member : members)
        sums[isBehind(member)] += vec4(member.centre - cloud.centre, 1) * member.area;
      if (sums[0].w == 0 || sums[1].w == 0) break;
      const vec3 before = vec3(sums[0]) / sums[0].w;
      const vec3 behind = vec3(sums[1]) / sums[1].w;
      axis = before - behind;
      middle = cloud.centre + (before + behind) / 2.0F;
    }
    return std::stable_partition(members.begin(), members.end(), isBehind) - members.begin();
  }

  void addClump(std::span<Member> members, const Cloud& cloud) {
    const auto range = [&](const Member& member) { return glm::distance(member.centre, cloud.centre); };
    std::swap(members[0], *std::ranges::min_element(members, {}, range));
    Clump clump{.centre = cloud.centre, .area = cloud.area};
    vec3 growth(0);
    for (const Member& member : members) {
      clump.members.push_back(member.card);
      clump.occlusion += cards_.sway[size_t{4} * member.card].w * member.area / cloud.area;
      growth += member.up;
    }
    Random random(members[0].card);
    clump.cards = crossedCards(cloud, growth, cloud.centre - crownCentre_, random);
    clumps.push_back(std::move(clump));
  }

  const Mesh& cards_;
  vec3 crownCentre_;
  float side_;
};

}  // namespace

SprigShape shapeOf(const Canvas& sprig) {
  glm::dvec2 sum(0);
  glm::dvec2 squares(0);
  double total = 0;
  for (int y = 0; y < sprig.height; ++y) {
    for (int x = 0; x < sprig.width; ++x) {
      const glm::dvec2 uv((x + 0.5) / sprig.width, 1 - (y + 0.5) / sprig.height);
      const double coverage = sprig.at(x, y).coverage;
      sum += uv * coverage;
      squares += uv * uv * coverage;
      total += coverage;
    }
  }
  if (total == 0) return {};
  // Each texel is a square, and not a point.
  const double ownVariance = 1.0 / (12.0 * static_cast<double>(sprig.pixels.size()));
  return {sum / total, squares / total - (sum / total) * (sum / total) + ownVariance,
          static_cast<float>(total / static_cast<double>(sprig.pixels.size()))};
}

std::vector<Clump> findClumps(const Mesh& cards, const SprigShape& shape, const vec3& crownCentre, float side) {
  std::vector<Member> members;
  const vec2 spread = glm::sqrt(shape.variance);
  for (uint32_t card = 0; card < cards.positions.size() / 4; ++card) {
    const vec3* corners = &cards.positions[size_t{4} * card];
    const vec3 across = corners[2] - corners[1];
    const vec3 up = corners[0] - corners[1];
    const float area = glm::length(glm::cross(across, up)) * shape.coverage;
    if (!(area > 1e-10F)) continue;
    members.push_back(
        {card, area, corners[1] + across * shape.centre.x + up * shape.centre.y, across * spread.x, up * spread.y});
  }
  Divider divider(cards, crownCentre, side);
  if (!members.empty()) divider.divide(members);
  return std::move(divider.clumps);
}

}  // namespace sylva::bake
