#include "foliage/shapes.h"

#include <algorithm>

namespace sylva {
namespace {

void addTriangle(Mesh& mesh, uint32_t a, uint32_t b, uint32_t c) { mesh.indices.insert(mesh.indices.end(), {a, b, c}); }

/// Adds the point `t` of the way along a blade and `side` half-widths across it.
void addBladeVertex(Mesh& mesh, const Blade& blade, float t, float side) {
  constexpr float kCupping = 0.3F;
  const vec3 face = glm::normalize(glm::cross(blade.across, blade.path.heading(t)));
  addVertex(mesh, blade.path.at(t) + blade.across * (0.5F * side * blade.width),
            glm::normalize(face - blade.across * (kCupping * side)), glm::mix(blade.rootColour, blade.tipColour, t));
}

/// Wedges that each grow out of the one before, with their corners towards the tip, and then a point.
void addTeeth(Mesh& mesh, const Blade& blade) {
  const float step = 1.0F / (blade.segments + 0.4F);
  for (int tooth = 0; tooth < blade.segments; ++tooth) {
    const uint32_t first = mesh.positions.size();
    const bool last = tooth + 1 == blade.segments;
    const float t = (last ? tooth : tooth + 1) * step;
    const float reach = (1.1F - t * std::sqrt(t)) * (last ? 0.6F : 1);
    addBladeVertex(mesh, blade, last ? 1 : std::max(t - 1.9F * step, 0.0F), 0);
    addBladeVertex(mesh, blade, t, last ? -reach : reach);
    addBladeVertex(mesh, blade, t, last ? reach : -reach);
    addTriangle(mesh, first, first + 1, first + 2);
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
  if (blade.outline == Outline::Pinnate) return addTeeth(mesh, blade);
  const bool oval = blade.outline == Outline::Oval;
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

vec3 pickColour(Random& random, std::span<const vec3> ramp, float spread) {
  const float place = random.unit() * (ramp.size() - 1);
  const size_t stop = std::min(static_cast<size_t>(place), ramp.size() - 2);
  return glm::mix(ramp[stop], ramp[stop + 1], place - stop) * random.between(1 - spread, 1 + spread);
}

}  // namespace sylva
