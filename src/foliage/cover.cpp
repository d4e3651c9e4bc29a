#include "foliage/cover.h"

#include <algorithm>

#include "foliage/plants.h"

namespace sylva {
namespace {

float triangleArea(const Mesh& mesh, size_t first) {
  const vec3 a = mesh.positions[mesh.indices[first]];
  return glm::length(
             glm::cross(mesh.positions[mesh.indices[first + 1]] - a, mesh.positions[mesh.indices[first + 2]] - a)) /
         2;
}

/// The mean width of a mesh's triangles, which is about that of its blades.
float grainOf(const Mesh& mesh) {
  float sum = 0;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    float longest = 0;
    for (size_t corner = 0; corner < 3; ++corner) {
      longest = std::max(longest, glm::distance(mesh.positions[mesh.indices[i + corner]],
                                                mesh.positions[mesh.indices[i + (corner + 1) % 3]]));
    }
    const float area = triangleArea(mesh, i);
    sum += area * 2 * area / longest;
  }
  return sum / surfaceArea(mesh);
}

Mesh meshOf(const Plant& plant, const std::vector<PlantPart>& parts, float widening) {
  Mesh mesh;
  for (const PlantPart& part : parts) {
    Blade blade = part.blade;
    blade.width *= widening;
    addBlade(mesh, blade);
    for (size_t i = mesh.sway.size(); i < mesh.positions.size(); ++i) {
      vec3& position = mesh.positions[i];
      position.y = std::max(position.y, 0.0F);
      // The corners of a wide blade's root are far from its foot, yet must not slide over the ground.
      const float free =
          std::min({glm::distance(position, part.foot) / plant.reach, 4 * position.y / plant.reach, 1.0F});
      const float occlusion = glm::mix(plant.groundOcclusion, 1.0F, std::min(position.y / plant.shadeHeight, 1.0F));
      mesh.sway.emplace_back(free * std::sqrt(free), 1, part.phase, occlusion);
    }
  }
  return mesh;
}

/// Gives a mesh the mean colour `target`, and keeps `contrast` of its variation: one wide blade stands for many.
void matchColour(Mesh& mesh, const vec3& target, float contrast) {
  const vec3 gain = target / meanColour(mesh);
  for (vec3& colour : mesh.colours) colour = glm::min(glm::mix(target, colour * gain, contrast), 1.0F);
}

}  // namespace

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

std::vector<CoverLevel> growCover(CoverKind kind, uint32_t seed) {
  constexpr std::array kGrowers{growGrass, growFern, growHerbs};
  Random random(hash(seed, static_cast<uint32_t>(kind)));
  const Plant plant = kGrowers[static_cast<size_t>(kind)](random);

  std::vector<CoverLevel> levels{{meshOf(plant, plant.levels[0], 1), 0}};
  const float area = surfaceArea(levels[0].mesh);
  const float grain = grainOf(levels[0].mesh);
  const vec3 colour = meanColour(levels[0].mesh);
  for (size_t i = 1; i < plant.levels.size(); ++i) {
    // Area is nearly proportional to width, so this settles at once.
    float widening = 1;
    for (int step = 0; step < 3; ++step) widening *= area / surfaceArea(meshOf(plant, plant.levels[i], widening));
    Mesh mesh = meshOf(plant, plant.levels[i], widening);
    matchColour(mesh, colour, 1 - 0.16F * (i - 1));
    // Even a level that widens little has lost curves and teeth.
    const float error = std::max(grainOf(mesh) - grain, 1.4F * levels.back().error);
    levels.push_back({std::move(mesh), error});
  }
  return levels;
}

}  // namespace sylva
