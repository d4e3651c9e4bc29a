#include "studio/work/brush.h"

#include <algorithm>
#include <cmath>

#include "world/scatter.h"
#include "world/stands.h"
#include "world/terrain.h"

namespace sylva::studio {
namespace {

Json placeJson(vec2 place) { return {rounded(place.x, 2), rounded(place.y, 2)}; }

/// The trunks that will stand within `reach` of a place.
std::vector<vec2> trunksNear(const Site& site, const Scene& scene, vec2 centre, float reach) {
  const Trunks felled = felledGround(scene);
  std::vector<vec2> trunks;
  for (const Instance& tree : std::span(site.world.instances).first(site.world.treeCount)) {
    const vec2 place(tree.position.x, tree.position.z);
    if (glm::distance(place, centre) < reach && !felled.crowd(place, 0)) trunks.push_back(place);
  }
  for (const PlacedTree& tree : scene.trees) {
    if (glm::distance(tree.position, centre) < reach) trunks.push_back(tree.position);
  }
  return trunks;
}

}  // namespace

Changes Brush::plant(const Site& site, const Scene& scene, const Species& species, vec2 centre, Random& random) const {
  constexpr float kLeastRoom = 0.3F;
  const Ground& ground = site.world.ground;
  const float wanted = density / kHectare * kPi * radius * radius;
  // A small brush plants one tree, just where it is asked to.
  const float spacing = std::min(0.7F * std::sqrt(kHectare / density), std::max(radius, 0.8F));
  std::vector<vec2> trunks = trunksNear(site, scene, centre, radius + spacing);
  Changes changes;
  for (int i = 0; i <= static_cast<int>(3 * wanted); ++i) {
    const float turn = random.between(0, 2 * kPi);
    const vec2 place = centre + vec2(std::cos(turn), std::sin(turn)) * (i == 0 ? 0 : radius * std::sqrt(random.unit()));
    if (!inSquare(place, ground.size) || sampleMap(ground.sites, ground.size, place).w < kLeastRoom) continue;
    if (std::ranges::any_of(trunks, [&](vec2 trunk) { return glm::distance(trunk, place) < spacing; })) continue;
    trunks.push_back(place);
    changes.push_back({fmt::format("trees.{}", scene.trees.size() + changes.size()),
                       Json{{"species", species.name},
                            {"position", placeJson(place)},
                            {"yaw", rounded(random.between(0, 360), 0)},
                            {"scale", rounded(random.between(0.8F, 1.15F), 2)},
                            {"variant", random.bits() % std::max<size_t>(species.seeds.size(), 1)}}});
  }
  return changes;
}

Changes Brush::remove(const Site& site, const Scene& scene, vec2 centre) const {
  Changes changes;
  if (trunksNear(site, scene, centre, radius).empty()) return changes;
  for (size_t i = scene.trees.size(); i-- > 0;) {
    if (glm::distance(scene.trees[i].position, centre) < radius) changes.push_back({fmt::format("trees.{}", i)});
  }
  changes.push_back({fmt::format("felled.{}", scene.felled.size()),
                     Json{{"position", placeJson(centre)}, {"radius", rounded(radius, 2)}}});
  return changes;
}

}  // namespace sylva::studio
