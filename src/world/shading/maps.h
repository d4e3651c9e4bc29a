// How a material reads its painted maps. The frame and the reference each supply the reading.
#ifndef SYLVA_SHADING_MAPS_H
#define SYLVA_SHADING_MAPS_H

#include "core/shading/material.h"

BEGIN_SHARED

const uint kNoLayer = 0xfff;
const uint kGroundLayers = 8;
/// Places in `kGroundLayerNames`.
const uint kMossLayer = 3;
const uint kRockLayer = 7;

/// A place in a texture, and how it changes from pixel to pixel.
struct Footprint {
  vec2 uv;
  mat2 slopes;
};

struct Maps {
  vec3 albedo;
  float height;
  /// Towards +u, and up the picture.
  vec2 tilt;
  float occlusion;
  float roughness;
  float translucency;
};

struct GroundLayerLook {
  /// With its tint.
  vec3 meanAlbedo;
  vec3 tint;
  float tileSize;
  uint layer;
};

#ifdef __cplusplus
class MapReader {
 public:
  virtual ~MapReader() = default;
  [[nodiscard]] virtual Maps maps(uint layer, vec2 uv) const = 0;
  [[nodiscard]] virtual GroundLayerLook groundLayer(uint index) const = 0;
};
using MapSource = const MapReader&;

inline Maps sampleMaps(MapSource source, uint layer, Footprint at) { return source.maps(layer, at.uv); }
inline vec2 sampleTilt(MapSource source, uint layer, Footprint at) { return source.maps(layer, at.uv).tilt; }
inline GroundLayerLook groundLayer(MapSource source, uint index) { return source.groundLayer(index); }
#else
// A shader's maps are global, so its source is a dummy.
#define MapSource uint
const MapSource kMaps = 0;

Maps sampleMaps(MapSource source, uint layer, Footprint at);
vec2 sampleTilt(MapSource source, uint layer, Footprint at);
GroundLayerLook groundLayer(MapSource source, uint index);
#endif

/// What stands in for the maps of a leaf, or of wood, that has none.
SHARED Maps untexturedMaps(bool thin) {
  Maps maps = {vec3(1), 0.5F, vec2(0), 1.0F, thin ? 0.62F : 0.85F, 1.0F};
  return maps;
}

SHARED vec3 tiltNormal(vec3 normal, vec3 right, vec3 up, vec2 tilt) {
  return normalize(right * tilt.x + up * tilt.y + normal * sqrt(max(1.0F - dot(tilt, tilt), 0.01F)));
}

/// Tilts a normal on a triangle with these two edges, whose changes in uv are the columns of `uvEdges`. V runs down.
SHARED vec3 tiltOnTriangle(vec3 normal, vec3 first, vec3 second, mat2 uvEdges, vec2 tilt) {
  float handedness = determinant(uvEdges) < 0.0F ? -1.0F : 1.0F;
  vec3 right = (first * uvEdges[1].y - second * uvEdges[0].y) * handedness;
  vec3 up = (first * uvEdges[1].x - second * uvEdges[0].x) * handedness;
  return tiltNormal(normal, unitOr(right - normal * dot(normal, right), vec3(0)),
                    unitOr(up - normal * dot(normal, up), vec3(0)), tilt);
}

END_SHARED

#endif
