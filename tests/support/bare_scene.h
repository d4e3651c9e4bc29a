#pragma once

#include "support/plain_stock.h"
#include "tree/presets.h"
#include "world/build.h"
#include "world/ground_cover.h"

namespace sylva::test {

/// 128 m of flat land with nothing on it, and two species to plant.
inline Scene bareScene() {
  Scene scene;
  scene.terrain = {.size = 128, .spacing = 1, .relief = 0, .unevenness = 0, .erosion = 0};
  scene.horizon = {.distance = 0, .trees = 0};
  scene.species = {{.name = "ash", .options = presetOptions("Ash Small"), .height = 14},
                   {.name = "pine", .options = presetOptions("Pine Small"), .height = 14}};
  scene.scatter.maxVariants = 1;
  scene.stands.clear();
  scene.clearings.clear();
  scene.cover.clear();
  return scene;
}

inline World build(const Scene& scene, PropStock props = {}) {
  Warnings warnings;
  return buildWorld(scene, plainStock(scene, warnings), std::move(props));
}

inline vec2 onMap(const Instance& instance) { return {instance.position.x, instance.position.z}; }

/// The places of the instances and plants whose model's name begins with `name`.
inline std::vector<vec2> placesOf(const World& world, std::string_view name) {
  std::vector<vec2> places;
  const auto add = [&](const std::vector<Instance>& instances) {
    for (const Instance& instance : instances) {
      if (world.models[instance.model].name.starts_with(name)) places.push_back(onMap(instance));
    }
  };
  add(world.instances);
  for (const Cover& cover : world.cover) add(sowGroundCover(world.ground, cover, vec2(-kFarAway), vec2(kFarAway)));
  return places;
}

/// The name of the layer that has most of a place.
inline std::string layerAt(const World& world, vec2 place) {
  const shading::GroundSite site = siteAt(world.ground, place);
  uint32_t most = 0;
  for (uint32_t i = 0; i < shading::kGroundLayers; ++i) most = layerShare(site, i) > layerShare(site, most) ? i : most;
  return kGroundLayerNames[most];
}

}  // namespace sylva::test
