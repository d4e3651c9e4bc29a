// The one wind that the view, the shadows and the motion vectors all use.
#ifndef SYLVA_WORLD_WIND_H
#define SYLVA_WORLD_WIND_H

#include "core/shading/shared.h"

BEGIN_SHARED

struct Wind {
  /// A unit vector in (x, z).
  vec2 direction;
  float strength;
  float time;
};

/// A point of a plant at rest.
struct SwayPoint {
  /// Where the plant stands, in (x, z), and its height.
  vec2 foot;
  float height;
  /// From the foot, along the world's axes.
  vec3 offset;
  /// As in `Mesh::sway`.
  float weight;
  float phase;
  /// 0 on wood and at a card's stalk, 1 at its tip.
  float flutter;
};

/// Gusts that roll downwind: from a tenth of the wind's strength to all of it.
SHARED float gustAt(Wind wind, vec2 place) {
  float along = dot(place, wind.direction);
  float across = place.x * wind.direction.y - place.y * wind.direction.x;
  float front = sin(along * 0.09F - wind.time * 0.7F + 1.3F * sin(across * 0.05F));
  float eddy = sin(along * 0.31F + across * 0.17F - wind.time * 1.6F);
  return wind.strength * (0.55F + 0.27F * front + 0.18F * eddy);
}

/// How far the wind moves a point of a tree. Branches take their phase from where they are, so no joint can tear.
SHARED vec3 treeSway(Wind wind, SwayPoint point) {
  float t = wind.time;
  float own = dot(point.foot, vec2(1.71F, 2.37F));
  vec3 p = point.offset;

  // Tall trees swing slowly.
  float rise = clamp(p.y / point.height, 0.0F, 1.0F);
  float swing = 1.0F + 0.6F * sin(t * 6.0F / sqrt(point.height + 2.0F) + own);
  vec3 lean = vec3(wind.direction.x, 0.0F, wind.direction.y) * (0.012F * point.height * rise * rise * swing);

  float size = min(point.height / 12.0F, 1.0F);
  vec3 bob = vec3(sin(1.9F * t + own + 0.7F * p.y + 0.9F * p.z), 0.7F * sin(2.6F * t + own + 1.1F * p.x - 0.8F * p.z),
                  sin(1.6F * t - own + 0.8F * p.x - 0.6F * p.y));
  float quiver = sin(8.0F * t + 2.0F * kPi * point.phase + dot(p, vec3(3.1F, 2.3F, 3.7F)));
  vec3 detail =
      bob * (0.15F * point.weight * point.weight) + vec3(0.5F, 0.75F, 0.4F) * (0.07F * point.flutter * quiver);
  return (lean + detail * size) * gustAt(wind, point.foot);
}

/// The most that `treeSway` moves any point.
SHARED float treeReach(Wind wind, float height) {
  return wind.strength * (0.0192F * height + 0.31F * min(height / 12.0F, 1.0F));
}

/// How far the wind moves a point of grass or fern.
SHARED vec3 bladeSway(Wind wind, SwayPoint point) {
  vec2 place = point.foot + vec2(point.offset.x, point.offset.z);
  float ripple = sin(dot(place, wind.direction) * 1.3F - wind.time * 3.1F + place.y * 0.4F);
  float nod = sin(wind.time * 4.3F + 2.0F * kPi * point.phase + point.foot.x);
  vec2 push = wind.direction * (0.3F + 0.12F * ripple) + vec2(wind.direction.y, -wind.direction.x) * (0.12F * nod);
  float lever = clamp(point.offset.y, 0.0F, point.height) * point.weight;
  return vec3(push.x, -0.06F, push.y) * (lever * gustAt(wind, place));
}

/// The most that `bladeSway` moves any point.
SHARED float bladeReach(Wind wind, float height) { return wind.strength * 0.45F * height; }

END_SHARED

#endif
