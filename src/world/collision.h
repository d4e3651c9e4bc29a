#pragma once

#include <optional>
#include <vector>

#include "world/cell_grid.h"
#include "world/contact.h"

namespace sylva {

enum class Solid { Ground, Trunk, Prop };

struct Contact {
  Solid solid = Solid::Ground;
  /// Into `World::instances`; 0 for the ground.
  uint32_t instance = 0;
  /// On what was met, and the unit direction away from it.
  vec3 point{0};
  vec3 normal{0, 1, 0};
  /// Of a cast: the metres travelled.
  float range = 0;
  /// Of an overlap: how far to move along the normal.
  float depth = 0;
};

/// The solid things of a world: its ground, trunks and props. The world must outlive it, unchanged. Queries allocate
/// nothing, and any number of threads may make them at once. One with a number that is not finite meets nothing.
class Collider {
 public:
  explicit Collider(const World& world);
  explicit Collider(World&&) = delete;

  [[nodiscard]] float groundHeight(vec2 place) const;

  /// `direction` may have any length, and `maxRange` may be infinite.
  [[nodiscard]] std::optional<Contact> castRay(const vec3& origin, const vec3& direction, float maxRange) const;

  /// The first contact along the motion. What the capsule already touches stops it only if it moves further in.
  [[nodiscard]] std::optional<Contact> castCapsule(const Capsule& capsule, const vec3& motion) const;

  /// The deepest penetration.
  [[nodiscard]] std::optional<Contact> overlap(const Capsule& capsule) const;

 private:
  static constexpr uint32_t kTrunk = ~0U;

  struct Body {
    Extent extent;
    uint32_t instance;
    /// Into `shapes_`, or `kTrunk`.
    uint32_t shape;
  };

  void measureGround();
  void addProps();
  void fillGrid();

  [[nodiscard]] std::array<Triangle, 2> groundIn(ivec2 cell) const;
  template <typename Visit>
  void forBodiesIn(ivec2 cell, Visit visit) const;
  [[nodiscard]] std::optional<Contact> cast(const Capsule& capsule, const vec3& direction, float range) const;
  [[nodiscard]] Gap gapToGround(const Capsule& capsule) const;

  const World& world_;
  CellGrid groundGrid_;
  /// The lowest and the highest.
  vec2 groundHeights_{0};
  std::vector<TriangleTree> shapes_;
  std::vector<Body> bodies_;
  Extent allBodies_;
  CellGrid bodyGrid_;
  /// Cell i holds the `members_` from `cellStarts_[i]` up to `cellStarts_[i + 1]`.
  std::vector<uint32_t> cellStarts_;
  std::vector<uint32_t> members_;
};

}  // namespace sylva
