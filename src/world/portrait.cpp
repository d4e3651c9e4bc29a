#include "world/portrait.h"

#include <algorithm>
#include <cmath>

#include "tree/generator.h"

namespace sylva {
namespace {

constexpr float kFov = 30;
/// The share of the picture's width and height that the tree may fill.
constexpr float kFill = 0.9F;

/// Looks level along -Z, from as near as shows every vertex.
Viewpoint framing(const TreeLevel& tree, float aspect) {
  const auto meshes = {&tree.bark, &tree.leaves, &tree.trellis};
  vec3 low(0);
  vec3 high(0);
  for (const Mesh* mesh : meshes) {
    for (const vec3& p : mesh->positions) {
      low = glm::min(low, p);
      high = glm::max(high, p);
    }
  }
  const vec3 centre((low.x + high.x) / 2, std::max(high.y / 2, 0.05F), 0);
  const float slope = kFill * std::tan(toRadians(kFov / 2));
  float distance = 0.5F;
  for (const Mesh* mesh : meshes) {
    for (const vec3& p : mesh->positions) {
      const float across = std::max(std::abs(p.x - centre.x) / aspect, std::abs(std::max(p.y, 0.0F) - centre.y));
      distance = std::max(distance, p.z + across / slope);
    }
  }
  return {centre + vec3(0, 0, distance), centre, kFov};
}

}  // namespace

Scene portraitScene(const TreeOptions& options, float aspect, const std::string& source) {
  TreeGenerator generator;
  Warnings toldByTheBuild;
  generator.grow(options, source, toldByTheBuild);

  Scene scene;
  scene.source = source;
  scene.season = options.season;
  scene.camera = framing(options.style == TreeStyle::LowPoly ? generator.lowPolyLevels()[0] : generator.mesh(), aspect);
  scene.environment.sunElevation = 35;
  scene.environment.sunAzimuth = 130;
  scene.environment.windStrength = scene.environment.cloudCover = 0;
  scene.environment.fogDensity = 0.00015F;
  scene.environment.volumetricFog.enabled = false;
  scene.environment.response = {.autoExposure = false, .exposure = 0.8F, .contrast = 1.15F, .saturation = 1.15F};
  scene.render = {.quality = Quality::High, .scale = 1};
  scene.species = {{.name = source, .tree = source, .options = options, .litter = Litter::None}};
  scene.trees = {{.species = source}};
  scene.stands.clear();
  scene.clearings.clear();
  scene.cover.clear();
  // A lawn so wide that its far edge is the horizon.
  scene.terrain = {.size = 4096, .spacing = 64, .relief = 0, .unevenness = 0, .erosion = 0};
  scene.horizon = {.distance = 0, .trees = 0};
  return scene;
}

}  // namespace sylva
