// Opens the shade and holds back the sunlight, as an eye does, and keeps the detail within each. The light round a
// pixel is read from a bilateral grid (Chen et al. 2007), which stops at edges and so draws no halo along them.
#ifndef SYLVA_SHADING_LOCAL_EXPOSURE_H
#define SYLVA_SHADING_LOCAL_EXPOSURE_H

#include "world/shading/film.h"

BEGIN_SHARED

/// The grid's cells across the picture, down it, and from dark to bright.
CONSTANT ivec3 kLightCells = ivec3(28, 18, 12);
/// A cell reads this many pixels along each side, and is blurred with those this many cells away.
const int kLightCellTaps = 8;
const int kLightCellBlur = 3;
const float kStopsPerLightCell = 1.5F;
const float kDarkestLightCell = -10.0F;

/// Of exposed light, over middle grey.
SHARED float stopsOf(vec3 light) {
  return clamp(log2(max(luminance(light), 1e-9F) / 0.18F), kDarkestLightCell,
               kDarkestLightCell + kStopsPerLightCell * float(kLightCells.z - 1));
}

SHARED float lightLayerOf(float stops) { return (stops - kDarkestLightCell) / kStopsPerLightCell; }

SHARED vec2 lightTapOf(ivec3 cell, int tap) {
  vec2 within = (vec2(ivec2(tap % kLightCellTaps, tap / kLightCellTaps)) + 0.5F) / float(kLightCellTaps);
  return (vec2(cell) + within) / vec2(kLightCells);
}

/// What a tap adds to a layer's cell: its weighted stops, and its weight.
SHARED vec2 lightInLayer(vec3 light, int layer) {
  float stops = stopsOf(light);
  float off = lightLayerOf(stops) - float(layer);
  return vec2(stops, 1.0F) * (exp(-0.7F * off * off) / float(kLightCellTaps * kLightCellTaps));
}

SHARED float lightCellWeight(int x, int y) { return exp(-0.25F * float(x * x + y * y)); }

/// What multiplies a pixel. `around` is the blurred grid at its place and its layer.
SHARED float localGain(Film film, float stops, vec2 around) {
  const float kOwnWeight = 0.05F;
  const float kMostStops = 2.5F;
  float base = (around.x + stops * kOwnWeight) / (around.y + kOwnWeight);
  // A wood is darker than middle grey, and is left so.
  float shade = film.localExposure.x * max(-base - 1.2F, 0.0F);
  return pow(2.0F, clamp(shade - film.localExposure.y * max(base, 0.0F), -kMostStops, kMostStops));
}

END_SHARED

#endif
