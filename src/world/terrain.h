#pragma once

#include <vector>

#include "world/ground.h"
#include "world/outline.h"
#include "world/scene.h"

namespace sylva {

/// The height of the land everywhere, within the terrain's square and beyond it, before water carves it. The scene must
/// outlive it.
class Landform {
 public:
  explicit Landform(const Scene& scene);

  [[nodiscard]] float height(vec2 place) const;

  /// The distance from the terrain's square; 0 within it.
  [[nodiscard]] float beyond(vec2 place) const;

 private:
  /// The height without hummocks and paths.
  [[nodiscard]] float lie(vec2 place) const;
  [[nodiscard]] float uneroded(vec2 place) const;
  [[nodiscard]] Image<float> erode(float size, int samples) const;
  [[nodiscard]] float ridges(vec2 place, float distance) const;

  const Terrain& terrain_;
  const Horizon& horizon_;
  /// Half the sides of the heightmap, or of the square.
  vec2 halfSides_;
  std::vector<Outline> crests_;
  PathMap paths_;
  /// What erosion takes from the square, and from the land beyond it. Either may be empty.
  Image<float> nearCuts_;
  Image<float> farCuts_;
};

/// Along a side of its heights, which has a whole number of tiles.
int samplesOf(const Terrain& terrain);

/// A `Ground` with its size and heights.
Ground shapeGround(const Terrain& terrain, const Landform& land);

/// Fills `Ground::surround`, for land that goes on for `distance` beyond the square.
void surveySurround(Ground& ground, const Landform& land, float distance);

}  // namespace sylva
