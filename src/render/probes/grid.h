// Where the probes stand, and the cells of the canopy that they are traced through.
#ifndef SYLVA_RENDER_PROBES_GRID_H
#define SYLVA_RENDER_PROBES_GRID_H

#include "core/shading/shared.h"

BEGIN_SHARED

/// A tile is this many columns of probes a side. Tile (0, 0) starts at the world's origin.
const int kTileColumns = 16;
/// The canopy's cells: along a side of a column, and upwards.
const int kColumnCells = 2;
const int kCanopyLayers = 64;
const int kTileCanopyCells = kTileColumns * kColumnCells;
/// The ground's heights along a side of a tile. One more lies on its far edge.
const int kTileGroundCells = 2 * kTileCanopyCells;

/// A probe is this many texels, one in each slab of a volume. Slabs lie one above the other.
const int kProbeSlabs = 6;

/// Over this many columns at the grid's edge, the probes give way to the open sky.
const float kFadingColumns = 6;

/// The tiles that are on the device.
struct ProbeGrid {
  ivec2 firstTile;
  ivec2 tiles;
  float spacing;
  int layers;
  /// How far above the ground the canopy reaches, and the probes if they follow the ground.
  float height;
  /// Above 0, the layers instead divide this height evenly, from `boxBottom` up.
  float boxHeight;
  float boxBottom;
  /// Above 0, the tiles follow the camera, and can be trusted this far from it.
  float trustedRange;
};

SHARED float tileWidth(ProbeGrid grid) { return grid.spacing * float(kTileColumns); }

/// From a place of (x, z) to 0..1 across the grid, and back.
SHARED vec2 gridUv(ProbeGrid grid, vec2 place) {
  return (place / tileWidth(grid) - vec2(grid.firstTile)) / vec2(grid.tiles);
}
SHARED vec2 gridPlace(ProbeGrid grid, vec2 uv) {
  return (uv * vec2(grid.tiles) + vec2(grid.firstTile)) * tileWidth(grid);
}

/// From a height above the ground to 0..1 up the canopy's layers, and back. They are thinnest at the ground, for the
/// ground cover's sake.
const float kCanopyEase = 0.03F;
SHARED float canopyLevel(ProbeGrid grid, float above) {
  return sqrt(max(above, 0.0F) / grid.height * (1.0F + 2.0F * kCanopyEase) + kCanopyEase * kCanopyEase) - kCanopyEase;
}
SHARED float canopyHeightAt(ProbeGrid grid, float level) {
  return grid.height * level * (level + 2.0F * kCanopyEase) / (1.0F + 2.0F * kCanopyEase);
}

/// The same for the probes' layers and a height in the world, where the ground's is `ground`.
SHARED float probeLevel(ProbeGrid grid, float y, float ground) {
  if (grid.boxHeight > 0.0F) return (y - grid.boxBottom) / grid.boxHeight;
  return pow(max(y - ground, 0.0F) / grid.height, 0.4F);
}
SHARED float probeHeightAt(ProbeGrid grid, float level, float ground) {
  if (grid.boxHeight > 0.0F) return grid.boxBottom + level * grid.boxHeight;
  return ground + grid.height * pow(level, 2.5F);
}

/// How many tiles are traced at once.
const int kStepTiles = 2;

/// Trees and ground cover as a cloud. Cells are stored along x, then along z, then upwards.
struct CanopyTile {
  /// Two half floats: the optical depth of a metre, travelling level and upright.
  uint extinctions[kTileCanopyCells * kTileCanopyCells * kCanopyLayers];
  /// Bytes: the square root of the share of the stopped light that is scattered.
  uint albedos[kTileCanopyCells * kTileCanopyCells * kCanopyLayers];
  float ground[(kTileGroundCells + 1) * (kTileGroundCells + 1)];
};

/// One step of the probes' work. Each pass is left out where its groups are 0.
struct ProbeStep {
  uvec3 moveGroups;
  uvec3 fillGroups;
  uvec3 lightGroups;
  uvec3 rayGroups;
  uvec3 probeGroups;
  uvec3 smoothGroups;
  /// Counted from the grid's first: x and z, twice.
  ivec4 tiles;
  /// With 0, the tiles' probes are put out.
  int rays;
  uint seed;
  /// Whether the sun has moved since the tiles were last lit.
  uint newSun;
  /// The share that the probes keep of what they held.
  float kept;
  /// Where the grid moves to. What it holds slides with it if that is one tile along `slide`.
  ivec2 firstTile;
  ivec2 slide;
  /// Which of the staged canopy tiles fill the step's first.
  uint staged;
};

/// A box of the tree that holds the props' triangles. Its first child follows it.
struct PropNode {
  vec3 low;
  /// The node after its last descendant.
  uint next;
  vec3 high;
  /// Its first triangle, above 4 bits that count them. A box with children has none.
  uint triangles;
  /// The most of its triangles'.
  float reach;
};

struct PropTriangle {
  vec3 corner;
  vec3 first;
  vec3 second;
  vec3 albedo;
  /// Rays from further than this may miss it.
  float reach;
};

END_SHARED

#endif
