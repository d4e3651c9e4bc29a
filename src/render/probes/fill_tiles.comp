#version 460
// Gives the step's tiles their canopy and their ground.
#include "render/probes/step.glsl"

layout(scalar) readonly buffer Staged { CanopyTile stagedTiles[]; };
layout(rg16f) writeonly uniform image3D newExtinctions;
layout(rgba8) writeonly uniform image3D newAlbedos;
layout(rgba16f) writeonly uniform image3D canopyGlow;
layout(r32f) writeonly uniform image2D newGround;

void main() {
  uint staged = probeStep.staged + thisTile();
  ivec3 within = ivec3(gl_GlobalInvocationID.xy, thisLayer(kCanopyLayers));
  int index = (within.z * kTileCanopyCells + within.y) * kTileCanopyCells + within.x;
  ivec3 cell = within + ivec3(stepTile(thisTile()) * kTileCanopyCells, 0);
  imageStore(newExtinctions, cell, vec4(unpackHalf2x16(stagedTiles[staged].extinctions[index]), 0, 0));
  imageStore(newAlbedos, cell, unpackUnorm4x8(stagedTiles[staged].albedos[index]));
  imageStore(canopyGlow, cell, vec4(0));
  const int kSide = kTileGroundCells + 1;
  if (index >= kSide * kSide) return;
  imageStore(newGround, stepTile(thisTile()) * kTileGroundCells + ivec2(index % kSide, index / kSide), vec4(stagedTiles[staged].ground[index]));
}
