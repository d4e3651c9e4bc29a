#version 460
// Moves the grid, and slides what it holds so that all stays where it is in the world. The tiles that come in keep what
// their neighbours hold.
#include "render/frame.glsl"

layout(local_size_x = 256) in;

layout(scalar) uniform StepBlock { ProbeStep probeStep; };
layout(scalar) writeonly buffer MovedScene { SceneData movedScene; };
layout(rg16f) uniform image3D extinctions;
layout(rgba8) uniform image3D canopyAlbedos;
layout(rgba16f) uniform image3D canopyGlow;
layout(rgba16f) uniform image3D rawProbes;
layout(rgba16f) uniform image3D smoothProbes;
layout(rgba16f) uniform image2D groundGlow;
layout(r32f) uniform image2D gridGround;

// An invocation takes a line of texels that lie a tile apart, and goes along it so that it reads each before it is
// written. `Texel` makes an image's coordinates of an `ivec3`.
#define SLIDE(image, size, tile, Texel)                                                                     \
  for (int i = int(gl_GlobalInvocationID.x); i < tile * size[1 - axis] * size.z; i += threads) {            \
    ivec3 at = ivec3(0, 0, i / (tile * size[1 - axis]));                                                    \
    at[axis] = probeStep.slide[axis] > 0 ? i % tile : size[axis] - 1 - i % tile;                            \
    at[1 - axis] = i / tile % size[1 - axis];                                                               \
    for (ivec3 next = at + ivec3(probeStep.slide * tile, 0); next[axis] >= 0 && next[axis] < size[axis];   \
         at = next, next.xy += probeStep.slide * tile) {                                                    \
      imageStore(image, Texel(at), imageLoad(image, Texel(next)));                                          \
    }                                                                                                       \
  }

void main() {
  if (gl_GlobalInvocationID.x == 0) movedScene.grid.firstTile = probeStep.firstTile;
  if (probeStep.slide == ivec2(0)) return;
  int threads = int(gl_NumWorkGroups.x * gl_WorkGroupSize.x);
  int axis = probeStep.slide.x != 0 ? 0 : 1;
  SLIDE(extinctions, imageSize(extinctions), kTileCanopyCells, ivec3)
  SLIDE(canopyAlbedos, imageSize(canopyAlbedos), kTileCanopyCells, ivec3)
  SLIDE(canopyGlow, imageSize(canopyGlow), kTileCanopyCells, ivec3)
  SLIDE(rawProbes, imageSize(rawProbes), kTileColumns, ivec3)
  SLIDE(smoothProbes, imageSize(smoothProbes), kTileColumns, ivec3)
  SLIDE(groundGlow, ivec3(imageSize(groundGlow), 1), kTileCanopyCells, ivec2)
  SLIDE(gridGround, ivec3(imageSize(gridGround), 1), kTileGroundCells, ivec2)
}
