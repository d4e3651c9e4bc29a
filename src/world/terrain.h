#pragma once

#include <vector>

#include "world/outline.h"
#include "world/scene.h"
#include "world/world.h"

namespace sylva {

/// The cells along a side of one terrain tile.
inline constexpr int kTileCells = 64;

/// The height of the land everywhere, within the terrain's square and beyond it.
class Landform {
 public:
  explicit Landform(const Scene& scene);

  [[nodiscard]] float height(vec2 place) const;

  /// The distance from the terrain's square; 0 within it.
  [[nodiscard]] float beyond(vec2 place) const;

 private:
  /// The height without hummocks and paths.
  [[nodiscard]] float lie(vec2 place) const;
  [[nodiscard]] float ridges(vec2 place, float distance) const;

  Terrain terrain_;
  Horizon horizon_;
  std::vector<Outline> crests_;
  PathMap paths_;
};

/// A `Ground` with its size and heights. It has a whole number of tiles a side.
Ground shapeGround(const Terrain& terrain, const Landform& land);

/// The place of a sample of a map that, like `Ground`'s, spans a square of side `size`.
inline vec2 placeOf(ivec2 sample, int samples, float size) {
  return (vec2(sample) / static_cast<float>(samples - 1) - 0.5F) * size;
}

/// Such a map's value at any place. Beyond the square its edge values go on.
template <typename Value>
Value sampleMap(const Image<Value>& map, float size, vec2 place) {
  const vec2 at = glm::clamp(place / size + 0.5F, 0.0F, 1.0F) * static_cast<float>(map.width - 1);
  const ivec2 cell = glm::min(ivec2(at), map.width - 2);
  const vec2 t = at - vec2(cell);
  return glm::mix(glm::mix(map.at(cell.x, cell.y), map.at(cell.x + 1, cell.y), t.x),
                  glm::mix(map.at(cell.x, cell.y + 1), map.at(cell.x + 1, cell.y + 1), t.x), t.y);
}

inline float heightAt(const Ground& ground, vec2 place) { return sampleMap(ground.heights, ground.size, place); }

/// The normal of the ground, averaged over `radius` metres each way.
vec3 normalAt(const Ground& ground, vec2 place, float radius);

}  // namespace sylva
