#include "reference/inventory.h"

#include <algorithm>

#include "core/error.h"
#include "foliage/sprig_places.h"
#include "world/ground_cover.h"
#include "world/terrain_mesh.h"

namespace sylva::reference {
namespace {

/// A tree has real leaves throughout if any card may be within this many of its widths.
constexpr float kLeafReach = 7;

}  // namespace

Inventory::Inventory(const World& world, std::span<const vec3> eyes) : instances(world.instances) {
  for (const Model& model : world.models) {
    models.emplace_back(model.levels.front().parts);
    if (std::ranges::any_of(models.back(), [&](const ModelPart& part) {
          return world.materials[part.material].surface == Surface::Impostor;
        })) {
      throw Error("{}: it is only an impostor, and the reference needs its leaves; export all its levels", model.name);
    }
  }
  for (const GroundTile& tile : world.tiles) {
    models[tile.model] =
        made_.emplace_back(1, ModelPart{meshTile(world.ground, tile, 0), models[tile.model][0].material});
  }
  for (uint32_t model = 0; model < world.models.size(); ++model) addRealLeaves(world, model, eyes);
  addCover(world, eyes);
}

void Inventory::addCover(const World& world, std::span<const vec3> eyes) {
  vec2 low(kFarAway);
  vec2 high(-kFarAway);
  for (const vec3& eye : eyes) {
    low = glm::min(low, {eye.x, eye.z});
    high = glm::max(high, {eye.x, eye.z});
  }
  if (eyes.empty()) std::swap(low, high);
  for (const Cover& cover : world.cover) {
    // The frame's ground stands in for plants past their reach, so here they go further.
    const float reach = 2 * cover.plan.reach;
    std::ranges::copy(sowGroundCover(world.ground, cover, low - reach, high + reach), std::back_inserter(instances));
  }
}

void Inventory::addRealLeaves(const World& world, uint32_t model, std::span<const vec3> eyes) {
  const auto isCards = [&](const ModelPart& part) { return world.materials[part.material].sprig != kNoSprig; };
  if (std::ranges::none_of(models[model], isCards)) return;
  std::vector<ModelPart>& wood = made_.emplace_back();
  std::vector<Instance> sprigs;
  float reach = 0;
  for (const ModelPart& part : models[model]) {
    const Material& material = world.materials[part.material];
    if (!isCards(part)) {
      wood.push_back(part);
      continue;
    }
    for (const SprigPlace& place : sprigPlacesOf(part.mesh)) {
      sprigs.push_back(
          {place.stalk, place.width, place.rotation, material.tint, static_cast<uint32_t>(material.sprig)});
      reach = std::max(reach, std::hypot(place.stalk.x, place.stalk.z) + kLeafReach * place.width);
    }
  }
  if (const Mesh& bark = world.models[model].closeBark; !bark.indices.empty()) wood[0].mesh = bark;
  models.emplace_back(wood);

  for (size_t i = 0; i < world.instances.size(); ++i) {
    const Instance& tree = world.instances[i];
    const auto isNear = [&](const vec3& eye) {
      return std::hypot(eye.x - tree.position.x, eye.z - tree.position.z) < reach * tree.scale;
    };
    if (tree.model != model || std::ranges::none_of(eyes, isNear)) continue;
    instances[i].model = models.size() - 1;
    for (const Instance& sprig : sprigs) {
      instances.push_back({tree.toWorld(sprig.position), tree.scale * sprig.scale,
                           shading::after(tree.rotation, sprig.rotation), tree.tint * sprig.tint, sprig.model});
    }
  }
}

}  // namespace sylva::reference
