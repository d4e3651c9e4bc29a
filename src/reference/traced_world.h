#pragma once

#include <memory>
#include <optional>
#include <span>

#include "world/world.h"

namespace sylva::reference {

struct Hit {
  const Instance* instance;
  const ModelPart* part;
  /// The triangle's three indices.
  const uint32_t* corners;
  vec3 weights;
  float range;

  template <typename Value>
  [[nodiscard]] Value blend(const std::vector<Value>& stream) const {
    return stream[corners[0]] * weights.x + stream[corners[1]] * weights.y + stream[corners[2]] * weights.z;
  }

  /// V runs down the picture.
  [[nodiscard]] vec2 uv() const {
    const vec2 upright = blend(part->mesh.uvs);
    return {upright.x, 1 - upright.y};
  }
};

/// Every instance at full detail and at rest, with its leaves cut out. The world must outlive it. Any number of threads
/// may trace at once.
class TracedWorld {
 public:
  /// Ground cover and real leaves are added about `eyes`, as `Inventory` says.
  explicit TracedWorld(const World& world, std::span<const vec3> eyes = {});
  ~TracedWorld();

  [[nodiscard]] std::optional<Hit> trace(const vec3& origin, const vec3& direction, float from = 0) const;
  /// Water blocks nothing, and `trace` meets its surface only from above.
  [[nodiscard]] bool isBlocked(const vec3& origin, const vec3& direction) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sylva::reference
