#include "foliage/props/props.h"

#include <algorithm>

#include "core/error.h"
#include "foliage/prop_surfaces.h"
#include "foliage/props/levels.h"
#include "foliage/props/rocks.h"
#include "foliage/props/simplify.h"
#include "foliage/props/timber.h"

namespace sylva {
namespace {

constexpr size_t kFinestTriangles = 14000;
constexpr size_t kCoarsestTriangles = 100;

Model modelOf(std::string_view name, const Shell& shell, size_t coarsest = kCoarsestTriangles) {
  Model model{std::string(name), ModelKind::Prop, {{partsOf(simplified(shell, kFinestTriangles))}}};
  addCoarserLevels(model, coarsest);
  return model;
}

PropModel ofStone(Model model) {
  return {std::move(model), {{.texture = 0, .projectedTile = kStoneTileSize}}, {{TextureKind::Ground, "stone"}}};
}

/// It names only the textures that its parts wear.
PropModel ofWood(Model model, const char* bark) {
  const std::array<TextureName, 3> byFace{
      {{TextureKind::Bark, bark}, {TextureKind::Ground, "deadwood"}, {TextureKind::Ground, "endgrain"}}};
  PropModel prop{std::move(model)};
  for (ModelLevel& level : prop.model.levels) {
    for (ModelPart& part : level.parts) {
      const TextureName& name = byFace[part.material];
      part.material = std::ranges::find(prop.painted, name) - prop.painted.begin();
      if (part.material < prop.painted.size()) continue;
      prop.painted.push_back(name);
      prop.materials.push_back({.texture = static_cast<int>(part.material)});
    }
  }
  return prop;
}

}  // namespace

PropModel makeProp(PropKind kind, uint32_t seed) {
  constexpr std::array kBarks{"pine", "oak", "spruce"};
  const std::string_view name = kPropNames.at(static_cast<size_t>(kind));
  const char* bark = kBarks[seed % kBarks.size()];
  switch (kind) {
    case PropKind::Boulder:
      return ofStone(modelOf(name, shapeBoulder(seed)));
    case PropKind::Ledge:
      return ofStone(modelOf(name, shapeLedge(seed)));
    case PropKind::Log:
      return ofWood(modelOf(name, shapeLog(seed)), bark);
    case PropKind::Stump:
      return ofWood(modelOf(name, shapeStump(seed)), bark);
    case PropKind::Roots:
      break;
  }
  return ofWood(modelOf(name, shapeRoots(seed)), "spruce");
}

PropModel makeBridge(float length, float radius, uint32_t seed) {
  if (!(length >= 1 && length <= 40)) throw Error("a bridge cannot be {} m long: use 1 to 40", length);
  if (!(radius >= 0.05F && radius <= 1))
    throw Error("a bridge's logs cannot have a radius of {} m: use 0.05 to 1", radius);
  return ofWood(modelOf("bridge", shapeBridge(length, radius, seed), 3 * kCoarsestTriangles), "spruce");
}

}  // namespace sylva
