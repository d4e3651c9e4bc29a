#include "render/probes/canopy.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/shading/material.h"
#include "world/terrain.h"

namespace sylva::render {
namespace {

/// A piece of a model, and the mean area that it shows to a ray: times its albedo, and then alone.
struct Speck {
  vec3 position;
  vec4 area;
};

/// A leaf shows half its area to the mean ray, and a tube a quarter. Leaves also bunch, and hide each other.
vec4 shownShare(const World& world, const Material& material) {
  constexpr float kBunching = 0.7F;
  vec3 albedo = material.tint;
  float coverage = 1;
  if (material.texture != kNoTexture) {
    albedo *= world.textures[material.texture].meanAlbedo;
    coverage = world.textures[material.texture].coverage;
  }
  if (material.surface == Surface::Bark) return vec4(albedo, 1) * 0.25F;
  return vec4(albedo + shading::transmittedShare(albedo, material.translucency), 1) * (0.5F * kBunching * coverage);
}

/// A speck for each run of triangles in the finest level.
std::vector<Speck> specksOf(const World& world, const Model& model) {
  constexpr size_t kSpecksPerPart = 600;
  std::vector<Speck> specks;
  if (model.kind != ModelKind::Tree) return specks;
  for (const ModelPart& part : model.levels.front().parts) {
    const vec4 share = shownShare(world, world.materials[part.material]);
    const Mesh& mesh = part.mesh;
    const size_t run = mesh.triangleCount() / kSpecksPerPart + 1;
    for (size_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
      const vec3& a = mesh.positions[mesh.indices[3 * triangle]];
      const vec3& b = mesh.positions[mesh.indices[3 * triangle + 1]];
      const vec3& c = mesh.positions[mesh.indices[3 * triangle + 2]];
      if (triangle % run == 0) specks.push_back({(a + b + c) / 3.0F, vec4(0)});
      specks.back().area += share * (glm::length(glm::cross(b - a, c - a)) / 2);
    }
  }
  return specks;
}

}  // namespace

Canopy buildCanopy(const World& world, const ivec3& size, float side, float height) {
  std::vector<std::vector<Speck>> specks(world.models.size());
  parallelFor(specks.size(), [&](size_t i) { specks[i] = specksOf(world, world.models[i]); });

  Canopy canopy{size, std::vector<vec4>(static_cast<size_t>(size.x) * size.y * size.z, vec4(0))};
  const float cellVolume = side * side * height / static_cast<float>(canopy.cells.size());
  for (const Instance& instance : world.instances) {
    if (std::max(std::abs(instance.position.x), std::abs(instance.position.z)) > side / 2 + height) continue;
    for (const Speck& speck : specks[instance.model]) {
      const vec3 point = instance.position + rotate(instance.rotation, speck.position * instance.scale);
      const vec2 across = vec2(point.x, point.z) / side + 0.5F;
      if (std::min(across.x, across.y) < 0 || std::max(across.x, across.y) >= 1) continue;
      const vec3 fraction(across, (point.y - heightAt(world.ground, {point.x, point.z})) / height);
      const ivec3 cell = glm::clamp(ivec3(fraction * vec3(size)), ivec3(0), size - 1);
      canopy.cells[(static_cast<size_t>(cell.z) * size.y + cell.y) * size.x + cell.x] +=
          speck.area * (instance.scale * instance.scale / cellVolume);
    }
  }
  return canopy;
}

}  // namespace sylva::render
