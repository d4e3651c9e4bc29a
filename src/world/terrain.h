#pragma once

#include <vector>

#include "world/outline.h"
#include "world/scene.h"
#include "world/shading/maps.h"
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
template <typename Pixel, typename Value = std::conditional_t<std::is_same_v<Pixel, Rgba8>, vec4, Pixel>>
Value sampleMap(const Image<Pixel>& map, float size, vec2 place) {
  const vec2 at = glm::clamp(place / size + 0.5F, 0.0F, 1.0F) * static_cast<float>(map.width - 1);
  const ivec2 cell = glm::min(ivec2(at), map.width - 2);
  const vec2 t = at - vec2(cell);
  const auto corner = [&](int x, int y) { return Value(map.at(cell.x + x, cell.y + y)); };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x), glm::mix(corner(0, 1), corner(1, 1), t.x), t.y);
}

inline float heightAt(const Ground& ground, vec2 place) { return sampleMap(ground.heights, ground.size, place); }

/// The same, but with the land's own height beyond the square, where the ground knows it.
float landHeightAt(const Ground& ground, vec2 place);

/// The first four layers' weights, in 0..1.
vec4 layerWeightsAt(const Ground& ground, vec2 place);

shading::GroundLayerLook lookOfLayer(const World& world, size_t layer);

/// Fills `Ground::surround`, for land that goes on for `distance` beyond the square.
void surveySurround(Ground& ground, const Landform& land, float distance);

/// The normal of the ground, averaged over `radius` metres each way.
vec3 normalAt(const Ground& ground, vec2 place, float radius);

}  // namespace sylva
