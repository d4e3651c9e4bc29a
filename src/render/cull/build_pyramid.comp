#version 460
// A group reduces one tile of the picture to every level of the pyramid.
#include "render/frame.glsl"
#include "render/cull/pyramid.glsl"
#include "render/raster/visibility.glsl"

const int kCells = 1 << (kPyramidLevels - 1);
layout(local_size_x = kCells, local_size_y = kCells) in;

layout(scalar) writeonly buffer Pyramid { float pyramid[]; };

shared float cells[kCells][kCells];

void main() {
  ivec2 size = ivec2(CAMERA.size);
  ivec2 cell = ivec2(gl_GlobalInvocationID);
  float farthest = 1;
  for (int i = 0; i < 16; ++i) {
    ivec2 pixel = min(cell * 4 + ivec2(i % 4, i / 4), size - 1);
    farthest = min(farthest, uintBitsToFloat(visibleAt(pixel).y));
  }

  ivec2 self = ivec2(gl_LocalInvocationID);
  for (uint level = 0; level < kPyramidLevels; ++level) {
    int reach = 1 << level;
    if (((self.x | self.y) & (reach - 1)) == 0) {
      pyramid[pyramidIndex(level, cell >> level)] = farthest;
      cells[self.y][self.x] = farthest;
    }
    barrier();
    if (reach < kCells && ((self.x | self.y) & (2 * reach - 1)) == 0) {
      farthest = min(min(farthest, cells[self.y][self.x + reach]),
                     min(cells[self.y + reach][self.x], cells[self.y + reach][self.x + reach]));
    }
    barrier();
  }
}
