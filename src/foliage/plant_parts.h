#pragma once

#include "foliage/plants.h"

namespace sylva {

// What the small plants are put together from, with Y up.

using Parts = std::vector<PlantPart>;

/// The `index`th of a sequence of points in a disc, thinning towards its edge. Any first few are evenly spread.
vec3 spreadInDisc(int index, float radius, float turn);

/// A blade that rises from `root` to about `height`, and arches over by `lean` of that.
Blade arching(const vec3& root, float angle, float height, float lean);

/// An oval leaf or petal from `base` to `base + midrib`, domed upwards.
Blade oval(const vec3& base, const vec3& midrib, float width, int segments, const vec3& colour);

PlantPart stalk(const vec3& foot, Random& random, float height, float lean, int segments, const vec3& colour);

/// Leaves or petals in a ring round a stalk.
struct Whorl {
  int count;
  float length;
  float width;
  /// The slope at which they leave the stalk.
  float lift;
  int segments;
  vec3 colour;
  /// Where on the stalk, from 0 to 1.
  float height = 1;
  BladeOutline outline = BladeOutline::Oval;
};

void addWhorl(Parts& parts, const PlantPart& stem, const Whorl& whorl, Random& random);

/// The first `count` parts, with at most `segments` each.
Parts firstOf(const Parts& parts, size_t count, int segments);

/// `count` leaves that stand for all. They grow in length as well as width, so that they stay the shape of a leaf.
Parts enlarged(const Parts& leaves, size_t count);

Parts joined(std::initializer_list<Parts> groups);

}  // namespace sylva
