#pragma once

#include <vector>

#include "core/season.h"
#include "foliage/flatten.h"

namespace sylva {

struct Pebble {
  vec3 centre;
  /// Its longest radius, as a vector, and the others as shares of that.
  vec3 along;
  float breadth;
  float height;
  /// 0 is worn smooth, and 1 freshly broken.
  float angularity;
  vec3 colour;
};

/// Things dropped on a tile of ground, with Z up.
class Debris {
 public:
  Debris(int size, Texel (*ground)(vec2 uv), uint32_t seed);

  /// A point from `low` to `high` above the ground.
  vec3 place(float low, float high);
  /// A level direction, tipped by up to `slope`.
  vec3 heading(float slope);

  void addPebble(const Pebble& pebble);
  /// A needle or a blade of grass, whose tip ends `rise` above its root.
  void addStraw(const vec3& root, const vec3& run, float rise, float width, const vec3& colour);

  void dropTwigs(int count, float low, float high);
  /// Half-buried stones or clods, mostly far smaller than `largest`.
  void dropStones(int count, float largest, std::span<const vec3> colours);
  /// Leaves that lie up to `depth` deep. The lower ones have rotted darker.
  void dropLeaves(Mesh& leaves, const LeafShape& shape, int count, float length, float depth,
                  Season season = Season::Summer);
  /// Torn scraps of leaf and bark.
  void dropScraps(int count, float largest, float low, float high);
  void dropNeedles(int count, float low, float high);

  Canvas finish(std::vector<Layer> layers = {}) &&;

  Random random;
  Mesh solids;
  Mesh straws;

 private:
  Canvas ground_;
};

}  // namespace sylva
