#include "tree/blobs.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/colour.h"
#include "core/noise.h"
#include "tree/pivots.h"
#include "tree/rotation.h"
#include "tree/scratch.h"

namespace sylva {
namespace {

/// A blob's radius, in standard deviations of its stalks.
constexpr float kSpread = 1.75F;
constexpr float kShade = 0.08F;
/// The heights of a unit hemisphere's underside, and of a unit cone's base and point.
constexpr float kUnderside = -0.25F;
constexpr float kConeBase = -0.75F;
constexpr float kConePoint = 1.6F;
constexpr float kConeRadius = 1.3F;

/// A blob before it is sized and jittered.
struct Solid {
  std::vector<vec3> corners;
  std::vector<uvec3> faces;
};

Solid icosahedron() {
  // A pole, two rings of five and a pole.
  Solid solid{{{0, 1, 0}}};
  for (int i = 0; i < 10; ++i) {
    const SinCos bearing = sinCos(i * std::numbers::pi / 5);
    solid.corners.emplace_back(dvec3(2 * bearing.sin, i % 2 == 0 ? 1 : -1, 2 * bearing.cos) / std::sqrt(5.0));
  }
  solid.corners.emplace_back(0, -1, 0);
  for (uint32_t i = 0; i < 10; i += 2) {
    const auto at = [i](uint32_t step) { return 1 + (i + step) % 10; };
    solid.faces.insert(solid.faces.end(),
                       {{0, at(0), at(2)}, {at(0), at(1), at(2)}, {at(1), at(3), at(2)}, {11, at(3), at(1)}});
  }
  return solid;
}

Solid subdivided(const Solid& solid) {
  Solid finer{solid.corners};
  const auto between = [&](uint32_t a, uint32_t b) {
    const vec3 corner = glm::normalize(solid.corners[a] + solid.corners[b]);
    const auto index = static_cast<uint32_t>(std::ranges::find(finer.corners, corner) - finer.corners.begin());
    if (index == finer.corners.size()) finer.corners.push_back(corner);
    return index;
  };
  for (const uvec3& face : solid.faces) {
    const uvec3 mid{between(face.x, face.y), between(face.y, face.z), between(face.z, face.x)};
    finer.faces.insert(finer.faces.end(),
                       {{face.x, mid.x, mid.z}, {face.y, mid.y, mid.x}, {face.z, mid.z, mid.y}, mid});
  }
  return finer;
}

Solid cone(uint32_t sides) {
  Solid solid{{{0, kConePoint, 0}, {0, kConeBase, 0}}};
  for (uint32_t i = 0; i < sides; ++i) {
    const SinCos bearing = sinCos(2 * std::numbers::pi * i / sides);
    solid.corners.emplace_back(kConeRadius * bearing.sin, kConeBase, kConeRadius * bearing.cos);
    const uint32_t next = 2 + (i + 1) % sides;
    solid.faces.insert(solid.faces.end(), {{0, 2 + i, next}, {1, next, 2 + i}});
  }
  return solid;
}

const Solid& solidOf(BlobShape shape, int detail) {
  static const std::array<Solid, 4> solids{icosahedron(), subdivided(icosahedron()), cone(6), cone(10)};
  return solids[(shape == BlobShape::Cone ? 2 : 0) + (detail > 0 ? 1 : 0)];
}

/// In the skeleton's units.
struct Blob {
  float leaves = 0;
  vec3 centre{0};
  /// The mean of the leaves' branches' headings.
  vec3 heading{0};
  float leafSize = 0;
  float weight = 0;
  float occlusion = 0;
  /// Its own axes, and its radii along them.
  std::array<vec3, 3> axes{};
  vec3 radii{0};
  /// The branch of the leaf nearest the centre.
  uint32_t branch = 0;
  float nearest = std::numeric_limits<float>::infinity();

  [[nodiscard]] vec3 local(const vec3& point) const {
    const vec3 offset = point - centre;
    return {glm::dot(offset, axes[0]), glm::dot(offset, axes[1]), glm::dot(offset, axes[2])};
  }
};

/// Returns the sum of the leaves' distances from their blobs' centres.
double fitBlobs(const Skeleton& skeleton, std::span<const uint32_t> labels, BlobShape shape, uint32_t seed,
                std::span<Blob> blobs) {
  for (size_t i = 0; i < labels.size(); ++i) {
    const Leaf& leaf = skeleton.leaves[i];
    const Branch& branch = skeleton.branches[leaf.branch];
    Blob& blob = blobs[labels[i]];
    blob.leaves += 1;
    blob.centre += vec3(leaf.point);
    blob.leafSize += std::abs(leaf.size);
    blob.weight += branch.at(leaf.attachment).x;
    blob.occlusion += leaf.occlusion;
    if (shape == BlobShape::Cone) blob.heading += vec3(axisY(skeleton.ringAt(branch, leaf.attachment).rotation));
  }
  for (uint32_t i = 0; i < blobs.size(); ++i) {
    Blob& blob = blobs[i];
    blob.centre /= blob.leaves;
    for (float* sum : {&blob.leafSize, &blob.weight, &blob.occlusion}) *sum /= blob.leaves;
    const dvec3 lean = dvec3(blob.heading / blob.leaves) + dvec3(0, 1 + 1e-4, 0);
    const SinCos spin = sinCos(std::numbers::pi * unitFloat(hash(i, seed)));
    const Quat rotation = product(aimAt(glm::normalize(lean)), {0, spin.sin, 0, spin.cos});
    blob.axes = {axisX(rotation), axisY(rotation), axisZ(rotation)};
  }
  double distances = 0;
  for (size_t i = 0; i < labels.size(); ++i) {
    Blob& blob = blobs[labels[i]];
    const vec3 offset = blob.local(skeleton.leaves[i].point);
    const float distance = glm::length(offset);
    blob.radii += offset * offset;
    distances += distance;
    if (distance < blob.nearest) blob.branch = skeleton.leaves[i].branch;
    blob.nearest = std::min(blob.nearest, distance);
  }
  for (Blob& blob : blobs) {
    blob.radii = kSpread * glm::sqrt(blob.radii / blob.leaves) + std::max(blob.leafSize / 2, 1e-6F);
  }
  return distances;
}

/// Whether a point of a blob's unit solid would be inside it even if that were shrunk to `share`.
bool isInside(BlobShape shape, const vec3& point, float share) {
  if (shape == BlobShape::Cone) {
    const vec3 p = point / share;
    return p.y > kConeBase && glm::length(vec2(p.x, p.z)) < kConeRadius * (kConePoint - p.y) / (kConePoint - kConeBase);
  }
  return glm::dot(point, point) < share * share && (shape != BlobShape::Hemisphere || point.y > kUnderside * share);
}

vec3 leafColourOf(const TreeOptions& options) {
  const vec3 summer = linearFromHex(options.lowPoly.leafColor);
  if (options.season == Season::Summer || options.bearsNeedles()) return summer;
  if (options.season == Season::Spring) return glm::min(summer * vec3(1.7F, 1.45F, 0.9F), 1.0F);
  return linearFromHex(options.lowPoly.autumnColor) *
         (options.season == Season::Autumn ? vec3(1) : vec3(0.6F, 0.45F, 0.7F));
}

}  // namespace

float meshBlobs(const Skeleton& skeleton, const TreeOptions& options, const LeafClusters& clusters, int blobDetail,
                Mesh& mesh) {
  mesh = {};
  if (skeleton.leaves.empty() || options.isLeafless()) return 0;
  const LowPolyOptions& lowPoly = options.lowPoly;
  const BlobShape usual = options.evergreen() ? BlobShape::Cone : BlobShape::Ellipsoid;
  const BlobShape shape = lowPoly.blobShape == BlobShape::Auto ? usual : lowPoly.blobShape;
  std::vector<Blob> blobs(clusters.size());
  const double distances = fitBlobs(skeleton, clusters.labels(), shape, options.hashedSeed(), blobs);

  const Scratch<Pivots> pivots = pivotsOf(skeleton, options.scale);
  const Solid& solid = solidOf(shape, blobDetail);
  const auto jitter = static_cast<float>(lowPoly.blobJitter);
  // The faces come this near the centre, at worst.
  const float safeShare = (1 - jitter) * (blobDetail > 0 ? 0.92F : 0.78F);
  const vec2 heights = shape == BlobShape::Cone ? vec2(kConeBase, kConePoint)
                                                : vec2(shape == BlobShape::Hemisphere ? kUnderside : -1, 1);
  const vec3 palette = leafColourOf(options);
  std::vector<vec3> corners(solid.corners.size());
  std::vector<uint8_t> inside(corners.size());
  std::vector<uint8_t> hidden;
  for (uint32_t i = 0; i < blobs.size(); ++i) {
    const Blob& blob = blobs[i];
    Random random(hash(i, options.hashedSeed()));
    const vec4 sway = glm::clamp(vec4(blob.weight, 1, random.unit(), blob.occlusion), 0.0F, 1.0F);
    const vec3 colour = palette * random.between(1 - kShade, 1 + kShade);
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (size_t k = 0; k < corners.size(); ++k) {
      vec3 unit = solid.corners[k] * random.between(1 - jitter, 1 + jitter);
      if (shape == BlobShape::Hemisphere) unit.y = std::max(unit.y, kUnderside);
      const vec3 sized = unit * blob.radii;
      corners[k] = blob.centre + blob.axes[0] * sized.x + blob.axes[1] * sized.y + blob.axes[2] * sized.z;
      mesh.positions.push_back(corners[k] * static_cast<float>(options.scale));
      mesh.uvs.emplace_back(0, std::clamp((unit.y - heights.x) / (heights.y - heights.x), 0.0F, 1.0F));
    }
    mesh.sway.resize(mesh.positions.size(), sway);
    mesh.colours.resize(mesh.positions.size(), colour);
    // A blob spans many twigs, and would stray from the rest if it turned with one.
    fillPivots(mesh, mesh.positions.size(), {.branch = pivots[blob.branch].branch});

    hidden.assign(solid.faces.size(), 0);
    for (const Blob& other : blobs) {
      const float reach = kConePoint * (glm::length(blob.radii) + glm::length(other.radii));
      if (&other == &blob || glm::distance(blob.centre, other.centre) > reach) continue;
      bool any = false;
      for (size_t k = 0; k < corners.size(); ++k) {
        inside[k] = isInside(shape, other.local(corners[k]) / other.radii, safeShare) ? 1 : 0;
        any = any || inside[k] != 0;
      }
      for (size_t f = 0; any && f < hidden.size(); ++f) {
        hidden[f] |= inside[solid.faces[f].x] & inside[solid.faces[f].y] & inside[solid.faces[f].z];
      }
    }
    for (size_t f = 0; f < hidden.size(); ++f) {
      const uvec3 face = solid.faces[f] + first;
      if (hidden[f] == 0) mesh.indices.insert(mesh.indices.end(), {face.x, face.y, face.z});
    }
  }
  return static_cast<float>(distances / static_cast<double>(skeleton.leaves.size()) * options.scale);
}

}  // namespace sylva
