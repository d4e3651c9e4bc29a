#include "tree/trellis.h"

#include <algorithm>

namespace sylva {
namespace {

constexpr uint32_t kBarSides = 8;
constexpr uint32_t kBarVertices = 4 * (kBarSides + 1);

/// Unlike std::clamp, this has an answer for the crossed bounds of a negative width.
double limited(double x, double low, double high) { return std::max(low, std::min(high, x)); }

double barsAcross(const TrellisOptions& trellis, double extent) {
  return trellis.showsBars() ? std::max(0.0, std::floor(extent / trellis.spacing) + 1) : 0;
}

/// A capped cylinder from `centre - axis * length / 2` to `centre + axis * length / 2`. `axis` lies in the XY plane.
void addBar(Mesh& mesh, const dvec3& centre, const dvec3& axis, double length, double radius) {
  const auto addVertex = [&mesh](const dvec3& position, const dvec3& normal, const vec2& uv) {
    mesh.positions.emplace_back(position);
    mesh.normals.emplace_back(normal);
    mesh.uvs.push_back(uv);
    return static_cast<uint32_t>(mesh.positions.size() - 1);
  };
  const auto outward = [&axis](uint32_t side) {
    const SinCos turn = sinCos(2 * std::numbers::pi * (side % kBarSides) / kBarSides);
    return dvec3(0, 0, turn.cos) + glm::cross(axis, dvec3(0, 0, turn.sin));
  };
  const dvec3 half = axis * (length / 2);
  for (uint32_t side = 0; side <= kBarSides; ++side) {
    const dvec3 normal = outward(side);
    const float u = static_cast<float>(side) / kBarSides;
    const uint32_t a = addVertex(centre - half + normal * radius, normal, {u, 0});
    addVertex(centre + half + normal * radius, normal, {u, 1});
    if (side < kBarSides) mesh.indices.insert(mesh.indices.end(), {a, a + 2, a + 1, a + 1, a + 2, a + 3});
  }
  for (const double end : {-1.0, 1.0}) {
    const uint32_t hub = addVertex(centre + half * end, axis * end, {0.5F, 0.5F});
    for (uint32_t side = 0; side < kBarSides; ++side) {
      const dvec3 spoke = outward(end > 0 ? side : kBarSides - side);
      const vec2 uv(0.5 + (spoke.x + spoke.y) / 2, 0.5 + spoke.z / 2);
      const uint32_t rim = addVertex(centre + half * end + spoke * radius, axis * end, uv);
      mesh.indices.insert(mesh.indices.end(), {hub, rim, hub + 1 + (side + 1) % kBarSides});
    }
  }
}

}  // namespace

Quat pullToTrellis(const TrellisOptions& trellis, const dvec3& point, double radius, const Quat& rotation) {
  const dvec3& foot = trellis.position;
  const double left = foot.x - trellis.width / 2;
  const double right = foot.x + trellis.width / 2;
  const double top = foot.y + trellis.height;
  const double x = limited(point.x, left, right);
  const double y = limited(point.y, foot.y, top);
  const auto snapped = [&trellis](double value, double low, double high) {
    return limited(roundHalfUp((value - low) / trellis.spacing) * trellis.spacing + low, low, high);
  };
  const dvec3 toRail = dvec3(x, snapped(y, foot.y, top), foot.z) - point;
  const dvec3 toPost = dvec3(snapped(x, left, right), y, foot.z) - point;
  const dvec3 toBar = glm::length(toRail) < glm::length(toPost) ? toRail : toPost;

  const double distance = glm::length(toBar);
  const TrellisOptions::Force& force = trellis.force;
  if (distance > force.maxDistance || distance < 0.001) return rotation;
  const double limit = force.strength * (1 - std::pow(distance / force.maxDistance, force.falloff)) / radius;
  return turnTowards(rotation, aimAt(toBar * (1 / distance)), limit);
}

double trellisVertexCount(const TrellisOptions& trellis) {
  return kBarVertices * (barsAcross(trellis, trellis.height) + barsAcross(trellis, trellis.width));
}

Mesh meshTrellis(const TrellisOptions& trellis, double scale) {
  const auto vertices = static_cast<size_t>(trellisVertexCount(trellis));
  Mesh mesh;
  mesh.positions.reserve(vertices);
  mesh.normals.reserve(vertices);
  mesh.uvs.reserve(vertices);
  mesh.indices.reserve(3 * vertices);
  const double radius = std::abs(trellis.cylinderRadius) * scale;
  for (int i = 0; i < barsAcross(trellis, trellis.height); ++i) {
    const dvec3 centre = trellis.position + dvec3(0, i * trellis.spacing, 0);
    addBar(mesh, centre * scale, {1, 0, 0}, std::abs(trellis.width) * scale, radius);
  }
  for (int i = 0; i < barsAcross(trellis, trellis.width); ++i) {
    const dvec3 centre = trellis.position + dvec3(i * trellis.spacing - trellis.width / 2, trellis.height / 2, 0);
    addBar(mesh, centre * scale, {0, 1, 0}, std::abs(trellis.height) * scale, radius);
  }
  return mesh;
}

}  // namespace sylva
