#pragma once

#include <optional>

#include "world/collision.h"
#include "world/scene.h"

namespace sylva::studio {

/// A scene that has been built. It never changes, so every thread may read it.
struct Site {
  Site(Scene built, World made);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  /// What a ray meets first: the ground, a prop, or any triangle of a tree.
  struct Sight {
    float range;
    /// Into `World::instances`.
    std::optional<uint32_t> tree;
  };
  [[nodiscard]] std::optional<Sight> look(const vec3& eye, const vec3& direction) const;
  /// Where a ray meets the terrain, through trees and props.
  [[nodiscard]] std::optional<vec3> groundAlong(const vec3& eye, const vec3& direction) const;
  [[nodiscard]] std::string speciesOf(uint32_t tree) const;

  Scene scene;
  World world;
  Collider collider;
  /// Of each model that is a tree.
  std::vector<Extent> extents;
};

Extent extentOf(const ModelLevel& level);

}  // namespace sylva::studio
