#include "world/jet.h"

#include <algorithm>
#include <cmath>

#include "world/contact.h"

namespace sylva {
namespace {

// A jet is one sheet of strands, since only the nearest water is drawn at a pixel.
constexpr int kStrands = 48;
constexpr int kRows = 56;
constexpr int kRowsOnRiver = 3;

/// A strand of water at one height.
struct Drop {
  /// Metres past the lip, and aside of its middle.
  float out = 0;
  float aside = 0;
  /// Outwards, sideways and down.
  vec3 speed{0};
  float seconds = 0;
  float foam = 0;
  /// How far rocks have moved it.
  float deflected = 0;
};

/// From -1 to 1.
float acrossOf(int strand) { return 2.0F * static_cast<float>(strand) / (kStrands - 1) - 1; }

TriangleTree rocksNear(const Lip& lip, const World& world) {
  const vec3 middle = lip.placeAfter(0.7F * lip.flightSeconds());
  std::vector<Triangle> triangles;
  for (const Instance& instance : world.instances) {
    const Model& model = world.models[instance.model];
    if (model.kind != ModelKind::Prop || distance(instance.position, middle) > lip.halfWidth + lip.drop) continue;
    for (Triangle triangle : trianglesOf(model.levels[model.levels.size() / 2])) {
      for (vec3& corner : triangle.corners) corner = instance.toWorld(corner);
      triangles.push_back(triangle);
    }
  }
  return TriangleTree(std::move(triangles));
}

class Jet {
 public:
  Jet(const Lip& lip, const World& world)
      : lip_(lip),
        ahead_(lip.heading.x, 0, lip.heading.y),
        side_(-ahead_.z, 0, ahead_.x),
        rocks_(rocksNear(lip, world)),
        drops_(kStrands, kRows) {
    for (int strand = 0; strand < kStrands; ++strand) {
      const float across = acrossOf(strand);
      // Its middle leaves faster than its sides, so it bows.
      const vec3 speed(lip.speed * (1.1F - 0.35F * across * across + 0.1F * std::sin(8 * across + 1)),
                       lip.halfWidth * (0.2F * across + 0.12F * std::sin(7 * across + 2)), 0);
      for (int row = 0; row <= kRowsOnRiver; ++row) {
        const float out = (static_cast<float>(row) / kRowsOnRiver - 1) * 2 * spacingOf(world.ground);
        drops_.at(strand, row) = {out, across * lip.halfWidth, speed, out / lip.speed, 0.15F * static_cast<float>(row)};
      }
    }
    for (int row = kRowsOnRiver + 1; row < kRows; ++row) {
      for (int strand = 0; strand < kStrands; ++strand) drops_.at(strand, row) = fall(strand, row);
    }
  }

  void addTo(Mesh& mesh) const {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    const auto at = [&](int strand, int row) {
      row = std::clamp(row, 0, kRows - 1);
      return placeOf(drops_.at(std::clamp(strand, 0, kStrands - 1), row), row);
    };
    for (int row = 0; row < kRows; ++row) {
      for (int strand = 0; strand < kStrands; ++strand) {
        const Drop& drop = drops_.at(strand, row);
        mesh.positions.push_back(at(strand, row));
        mesh.normals.push_back(normalize(cross(side_, at(strand, row + 1) - at(strand, row - 1))));
        mesh.uvs.emplace_back(acrossOf(strand) * lip_.halfWidth, drop.seconds);
        mesh.colours.emplace_back(drop.foam, 1, solidityAt(strand, row));
        if (row == 0 || strand == 0) continue;
        const uint32_t own = first + row * kStrands + strand;
        mesh.indices.insert(mesh.indices.end(),
                            {own - kStrands - 1, own - kStrands, own, own - kStrands - 1, own, own - 1});
      }
    }
  }

  /// Whitens the pool in `mesh` wherever a strand lands.
  void churn(Mesh& mesh) const {
    const float reach = 0.25F + 0.11F * lip_.drop;
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      if (distance(mesh.positions[i], lip_.middle) > 4 * (lip_.drop + lip_.halfWidth)) continue;
      float nearest = kNever;
      for (int strand = kStrands / 8; strand < kStrands * 7 / 8; ++strand)
        nearest = std::min(nearest, distance(mesh.positions[i], placeOf(drops_.at(strand, kRows - 1), kRows - 1)));
      mesh.colours[i].x = std::max(mesh.colours[i].x, 0.95F * std::exp(-0.6F * nearest / reach) *
                                                          (1 - glm::smoothstep(reach, 4 * reach, nearest)));
    }
  }

  [[nodiscard]] shading::Spray spray() const {
    float deflected = 0;
    for (int strand = 0; strand < kStrands; ++strand) deflected += drops_.at(strand, kRows - 1).deflected / kStrands;
    return {lip_.placeAfter(lip_.flightSeconds()) + ahead_ * deflected, lip_.halfWidth + 0.6F * lip_.drop, lip_.middle,
            side_ * lip_.halfWidth};
  }

 private:
  /// Rows are closest at the top, where the sheet curves.
  [[nodiscard]] float depthOf(int row) const {
    const float share = std::max(static_cast<float>(row - kRowsOnRiver), 0.0F) / (kRows - 1 - kRowsOnRiver);
    return 1.05F * lip_.drop * share * std::sqrt(share) - (row == 0 ? 0 : 0.015F);
  }

  [[nodiscard]] vec3 placeOf(const Drop& drop, int row) const {
    return lip_.middle + ahead_ * drop.out + side_ * drop.aside - vec3(0, depthOf(row), 0);
  }

  [[nodiscard]] Drop fall(int strand, int row) const {
    constexpr float kStride = 0.03F;
    // It keeps this far outside a rock, and above it.
    const vec3 clearance = ahead_ * 0.06F + vec3(0, 0.05F + depthOf(row) - depthOf(row - 1), 0);
    Drop drop = drops_.at(strand, row - 1);
    const float down = std::sqrt(drop.speed.z * drop.speed.z + 2 * kGravity * (depthOf(row) - depthOf(row - 1)));
    const float seconds = (down - drop.speed.z) / kGravity;
    drop.out += drop.speed.x * seconds;
    drop.aside += drop.speed.y * seconds;
    drop.speed.z = down;
    drop.seconds += seconds;
    drop.foam = glm::mix(0.85F, drop.foam, std::exp(-6 * seconds));

    int strides = 0;
    for (; strides < 100 && rocks_.encloses(placeOf(drop, row) - clearance); ++strides) drop.out += kStride;
    if (strides == 0) return drop;
    // What strikes a shelf loses its fall, turns white and fans out. What grazes a face only follows it.
    const float run = kStride * static_cast<float>(strides);
    const float struck = 1 - std::exp(-run / 0.12F);
    const float across = acrossOf(strand);
    const float fanning = lip_.halfWidth * (0.75F * across + 0.3F * std::sin(9 * across + 3 * depthOf(row)));
    drop.speed = glm::mix(drop.speed, vec3(0.75F, fanning, 0.9F), struck);
    drop.aside += 0.35F * fanning * run;
    drop.seconds += 0.15F * run;
    drop.foam = glm::mix(drop.foam, 1.0F, struck);
    drop.deflected += run;
    return drop;
  }

  /// The sheet parts into a few unequal ropes, and tears where a rock's edge pulls its strands apart.
  [[nodiscard]] float solidityAt(int strand, int row) const {
    if (row == 0) return 0.3F;
    const Drop& drop = drops_.at(strand, row);
    const float across = acrossOf(strand);
    const float rope = 0.68F + 0.3F * std::sin(7.5F * across + 0.6F + 2 * drop.deflected) * std::cos(2.2F * across);
    float gap = 0;
    for (const int other : {std::max(strand - 1, 0), std::min(strand + 1, kStrands - 1)})
      gap = std::max(gap, std::abs(drops_.at(other, row).out - drop.out));
    return (1 - std::pow(std::abs(across), 4.0F)) * glm::mix(1.0F, rope, glm::smoothstep(0.0F, 0.4F, drop.seconds)) *
           (1 - glm::smoothstep(0.08F, 0.4F, gap));
  }

  const Lip& lip_;
  vec3 ahead_;
  vec3 side_;
  TriangleTree rocks_;
  Image<Drop> drops_;
};

}  // namespace

shading::Spray addJet(Mesh& mesh, const Lip& lip, const World& world) {
  const Jet jet(lip, world);
  jet.churn(mesh);
  jet.addTo(mesh);
  return jet.spray();
}

}  // namespace sylva
