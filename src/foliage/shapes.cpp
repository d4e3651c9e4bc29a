#include "foliage/shapes.h"

#include <algorithm>
#include <array>

namespace sylva {
namespace {

void addTriangle(Mesh& mesh, uint32_t a, uint32_t b, uint32_t c) { mesh.indices.insert(mesh.indices.end(), {a, b, c}); }

/// Out of a triangle's front, and twice as long as its area.
vec3 facingOf(const Mesh& mesh, size_t firstIndex) {
  const uint32_t* corners = &mesh.indices[firstIndex];
  const vec3& origin = mesh.positions[corners[0]];
  return glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin);
}

/// As on a tree's leaf, so that it can have veins.
vec2 uvOnBlade(const Blade& blade, float t, float side) {
  const float aside =
      0.5F * side * std::min(blade.width / (glm::distance(blade.path.start, blade.path.end) + 1e-6F), 1.0F);
  return {aside, t - 0.5F * std::abs(aside)};
}

/// Adds the point `t` of the way along a blade and `side` half-widths across it.
void addBladeVertex(Mesh& mesh, const Blade& blade, float t, float side) {
  constexpr float kCupping = 0.3F;
  const vec3 face = glm::normalize(glm::cross(blade.across, blade.path.heading(t)));
  addVertex(mesh, blade.path.at(t) + blade.across * (0.5F * side * blade.width),
            glm::normalize(face - blade.across * (kCupping * side)), glm::mix(blade.rootColour, blade.tipColour, t),
            uvOnBlade(blade, t, side));
}

/// Wedges that each grow out of the one before, with their corners towards the tip, and then a point.
void addTeeth(Mesh& mesh, const Blade& blade) {
  const float step = 1.0F / (blade.segments + 0.4F);
  for (int tooth = 0; tooth < blade.segments; ++tooth) {
    const uint32_t first = mesh.positions.size();
    const bool last = tooth + 1 == blade.segments;
    const float t = (last ? tooth : tooth + 1) * step;
    const float reach = (1.1F - t * std::sqrt(t)) * (last ? 0.6F : 1);
    addBladeVertex(mesh, blade, last ? 1 : std::max(t - 1.45F * step, 0.0F), 0);
    addBladeVertex(mesh, blade, t, last ? -reach : reach);
    addBladeVertex(mesh, blade, t, last ? reach : -reach);
    addTriangle(mesh, first, first + 1, first + 2);
  }
}

/// A blunt lobe on each side of each segment. They lean towards the tip, and each is cupped and tipped in its own way.
void addLobes(Mesh& mesh, const Blade& blade) {
  // Segments along the midrib, and the share of the way out.
  constexpr std::array<vec2, 5> kOutline{{{-0.05F, 0}, {0.32F, 0.76F}, {0.8F, 1}, {1.02F, 0.7F}, {0.98F, 0}}};
  const float step = 1.0F / (blade.segments + 0.1F);
  for (int lobe = 0; lobe < 2 * blade.segments; ++lobe) {
    const float side = lobe % 2 == 0 ? 1 : -1;
    const int pair = lobe / 2;
    const float t = pair * step;
    const float luck = unitFloat(hash(lobe, mesh.positions.size())) - 0.5F;
    const float reach = (1.06F - t * t) * (1 + 0.2F * luck);
    const vec3 along = blade.path.heading(t);
    const vec3 face = glm::normalize(glm::cross(blade.across, along));
    const uint32_t first = mesh.positions.size();
    for (const vec2& point : kOutline) {
      addBladeVertex(mesh, blade, std::max(t + point.x * step, 0.0F), side * reach * point.y);
      mesh.positions.back() += face * (blade.width * reach * point.y * (0.3F * luck - 0.08F));
      mesh.normals.back() = glm::normalize(mesh.normals.back() + along * (0.7F * (point.x - 0.55F) + 0.3F * luck));
      mesh.colours.back() *= glm::mix(0.78F, 1.08F, point.y) + 0.2F * luck;
    }
    for (uint32_t i = first + 1; i + 1 < first + kOutline.size(); ++i)
      addTriangle(mesh, first, side > 0 ? i : i + 1, side > 0 ? i + 1 : i);
  }
}

/// One side of a leaf from its stalk to its tip: the way along the midrib, and the half-widths out from it.
std::span<const vec2> marginOf(BladeOutline outline) {
  static constexpr std::array<vec2, 6> kHeart{
      {{0, 0}, {-0.14F, 0.45F}, {0.04F, 0.93F}, {0.38F, 1}, {0.72F, 0.6F}, {1, 0}}};
  static constexpr std::array<vec2, 4> kNotched{{{0, 0}, {0.68F, 1}, {1, 0.6F}, {0.86F, 0}}};
  static constexpr std::array<vec2, 8> kLobed{
      {{0, 0}, {-0.14F, 0.32F}, {-0.06F, 0.78F}, {0.17F, 0.64F}, {0.5F, 1}, {0.54F, 0.42F}, {0.76F, 0.3F}, {1, 0}}};
  static constexpr std::array<vec2, 8> kToothed{
      {{0, 0}, {0.1F, 0.62F}, {0.34F, 1}, {0.37F, 0.88F}, {0.58F, 0.86F}, {0.6F, 0.7F}, {0.8F, 0.48F}, {1, 0}}};
  switch (outline) {
    case BladeOutline::Heart:
      return kHeart;
    case BladeOutline::Notched:
      return kNotched;
    case BladeOutline::Lobed:
      return kLobed;
    case BladeOutline::Toothed:
      return kToothed;
    default:
      return {};
  }
}

/// Cuts each corner but the stalk and the tip (Chaikin 1974).
std::vector<vec2> roundedMargin(std::span<const vec2> margin) {
  std::vector<vec2> points{margin.front()};
  for (size_t i = 1; i + 1 < margin.size(); ++i) {
    points.insert(points.end(), {glm::mix(margin[i], margin[i - 1], 0.27F), glm::mix(margin[i], margin[i + 1], 0.27F)});
  }
  points.push_back(margin.back());
  return points;
}

/// A fan for each side, so that the midrib stays a crease, and is paler.
void addFolded(Mesh& mesh, const Blade& blade, std::span<const vec2> margin) {
  constexpr float kHub = 0.36F;
  const vec3 face = glm::normalize(glm::cross(blade.across, blade.path.heading(kHub)));
  for (const float side : {-1.0F, 1.0F}) {
    const uint32_t hub = mesh.positions.size();
    const size_t firstIndex = mesh.indices.size();
    addVertex(mesh, blade.path.at(kHub), vec3(0), blade.tipColour * 1.15F, uvOnBlade(blade, kHub, 0));
    for (const vec2& point : margin) {
      const vec3 out = (blade.across * side + 0.25F * face) * (0.5F * point.y * blade.width);
      addVertex(mesh, blade.path.at(point.x) + out, vec3(0), glm::mix(blade.tipColour, blade.rootColour, point.y),
                uvOnBlade(blade, point.x, side * point.y));
    }
    for (uint32_t i = hub + 1; i < hub + margin.size(); ++i)
      addTriangle(mesh, hub, side > 0 ? i : i + 1, side > 0 ? i + 1 : i);
    smoothNormals(mesh, hub, firstIndex);
  }
}

}  // namespace

void addVertex(Mesh& mesh, const vec3& position, const vec3& normal, const vec3& colour, vec2 uv) {
  mesh.positions.push_back(position);
  mesh.normals.push_back(normal);
  mesh.colours.push_back(colour);
  mesh.uvs.push_back(uv);
}

void joinGrid(Mesh& mesh, int rows, int columns) {
  const uint32_t first = mesh.positions.size() - rows * columns;
  for (int row = 0; row + 1 < rows; ++row) {
    for (int column = 0; column + 1 < columns; ++column) {
      const uint32_t corner = first + row * columns + column;
      addTriangle(mesh, corner, corner + 1, corner + columns + 1);
      addTriangle(mesh, corner, corner + columns + 1, corner + columns);
    }
  }
}

void smoothNormals(Mesh& mesh, size_t firstVertex, size_t firstIndex) {
  for (size_t i = firstIndex; i < mesh.indices.size(); i += 3) {
    const vec3 face = facingOf(mesh, i);
    for (size_t corner = i; corner < i + 3; ++corner) mesh.normals[mesh.indices[corner]] += face;
  }
  for (size_t i = firstVertex; i < mesh.normals.size(); ++i) mesh.normals[i] = glm::normalize(mesh.normals[i]);
}

void joinDome(Mesh& mesh, int rings, int sides) {
  const uint32_t summit = mesh.positions.size() - 1;
  const uint32_t first = summit - rings * sides;
  const size_t firstIndex = mesh.indices.size();
  for (int i = 0; i < rings * sides; ++i) {
    const uint32_t corner = first + i;
    const uint32_t next = corner - i % sides + (i + 1) % sides;
    const bool top = i / sides + 1 == rings;
    addTriangle(mesh, corner, next, top ? summit : next + sides);
    if (!top) addTriangle(mesh, corner, next + sides, corner + sides);
  }
  std::fill(mesh.normals.begin() + first, mesh.normals.end(), vec3(0));
  smoothNormals(mesh, first, firstIndex);
}

void addTube(Mesh& mesh, const Tube& tube) {
  vec3 side = std::abs(tube.path.heading(0).z) < 0.9F ? vec3(0, 0, 1) : vec3(1, 0, 0);
  for (int ring = 0; ring <= tube.segments; ++ring) {
    const float t = static_cast<float>(ring) / tube.segments;
    const vec3 heading = tube.path.heading(t);
    side = glm::normalize(side - heading * glm::dot(side, heading));
    const float radius = glm::mix(tube.radius.x, tube.radius.y, t * t);
    for (int corner = 0; corner <= tube.sides; ++corner) {
      const vec2 turn = unitAt(2 * kPi * corner / tube.sides);
      const vec3 out = side * turn.x + glm::cross(heading, side) * turn.y;
      addVertex(mesh, tube.path.at(t) + out * radius, out, tube.colour);
    }
  }
  joinGrid(mesh, tube.segments + 1, tube.sides + 1);
}

void addBlade(Mesh& mesh, const Blade& blade) {
  if (blade.outline == BladeOutline::Pinnate) return addTeeth(mesh, blade);
  if (blade.outline == BladeOutline::Pinnatifid) return addLobes(mesh, blade);
  const std::span<const vec2> margin = marginOf(blade.outline);
  if (!margin.empty() && blade.segments >= kRoundedSegments) return addFolded(mesh, blade, roundedMargin(margin));
  if (!margin.empty() && blade.segments > 2) return addFolded(mesh, blade, margin);
  const bool oval = blade.outline != BladeOutline::Tapered;
  const uint32_t first = mesh.positions.size();
  if (oval) {
    addBladeVertex(mesh, blade, 0, 0);
    addTriangle(mesh, first, first + 2, first + 1);
  }
  const int firstRow = oval ? 1 : 0;
  for (int row = firstRow; row < blade.segments; ++row) {
    const float t = static_cast<float>(row) / blade.segments;
    const float reach = oval ? std::sin(kPi * std::pow(t, 0.8F)) : 1 - t * t;
    addBladeVertex(mesh, blade, t, -reach);
    addBladeVertex(mesh, blade, t, reach);
  }
  joinGrid(mesh, blade.segments - firstRow, 2);
  const uint32_t tip = mesh.positions.size();
  addBladeVertex(mesh, blade, 1, 0);
  addTriangle(mesh, tip - 2, tip - 1, tip);
}

void dropSlivers(Mesh& mesh, float least) {
  std::vector<uint32_t> kept;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::span corners(&mesh.indices[i], 3);
    if (glm::length(facingOf(mesh, i)) > least) kept.insert(kept.end(), corners.begin(), corners.end());
  }
  mesh.indices = std::move(kept);
}

float triangleArea(const Mesh& mesh, size_t firstIndex) { return glm::length(facingOf(mesh, firstIndex)) / 2; }

float surfaceArea(const Mesh& mesh) {
  float area = 0;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) area += triangleArea(mesh, i);
  return area;
}

vec3 meanColour(const Mesh& mesh) {
  vec3 sum(0);
  for (size_t i = 0; i < mesh.indices.size(); ++i) sum += mesh.colours[mesh.indices[i]] * triangleArea(mesh, i - i % 3);
  return sum / (3 * surfaceArea(mesh));
}

void matchColour(Mesh& mesh, const vec3& target, float contrast) {
  const vec3 gain = target / meanColour(mesh);
  for (vec3& colour : mesh.colours) colour = glm::min(glm::mix(target, colour * gain, contrast), 1.0F);
}

vec3 colourAlong(std::span<const vec3> ramp, float place) {
  const size_t stop = std::min(static_cast<size_t>(place), ramp.size() - 2);
  return glm::mix(ramp[stop], ramp[stop + 1], place - stop);
}

vec3 pickColour(Random& random, std::span<const vec3> ramp, float spread) {
  const float place = random.unit() * (ramp.size() - 1);
  return colourAlong(ramp, place) * random.between(1 - spread, 1 + spread);
}

}  // namespace sylva
