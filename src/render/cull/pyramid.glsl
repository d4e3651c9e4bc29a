// The depth pyramid: the farthest depth in each cell of the picture, level after level in one buffer.

int cellShift(uint level) { return 2 + int(level); }

uint pyramidIndex(uint level, ivec2 cell) {
  int top = cellShift(kPyramidLevels - 1);
  ivec2 tiles = (ivec2(CAMERA.size) + (1 << top) - 1) >> top;
  int cellsPerTile = 1 << (kPyramidLevels - 1 - level);
  // The levels above this one come first: 1 + 4 + 16 + ... cells a tile.
  int before = tiles.x * tiles.y * ((cellsPerTile * cellsPerTile - 1) / 3);
  return uint(before + cell.y * tiles.x * cellsPerTile + cell.x);
}
