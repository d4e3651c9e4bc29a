#version 460
#extension GL_ARB_shader_viewport_layer_array : require
// Pulls a listed meshlet's corners. Each triangle has its own three, so its id needs no geometry shader.
#include "render/raster/rules.glsl"
#include "render/cull/routes.glsl"

layout(constant_id = 1) const uint kList = 1;
layout(constant_id = 2) const uint kTriangles = kMeshletTriangles;

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) readonly buffer Lists { uint lists[]; };
layout(scalar) readonly buffer Entries { Entry entries[]; };

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uvec4 traits;

bool isLeftByCompute(Piece piece, uvec3 corners) {
  bool left = false;
  for (int i = 0; i < 3; ++i) left = left || needsClipping(piece.view, clipOf(piece, corners[i]), kClipOverlap);
  return left;
}

void main() {
  uint listed = lists[state.listStarts[kList] + gl_VertexIndex / (kTriangles * 3)];
  uint index = listed & ((1u << kChunkShift) - 1);
  uint inEntry = (listed & ~kClippedOnly) / (1u << kChunkShift) * kTriangles + gl_VertexIndex / 3 % kTriangles;
  uint triangle = min(inEntry, kMeshletTriangles - 1);
  Piece piece = pieceOf(entries[index], triangle);
  gl_Layer = kShadow ? int(piece.view) - 1 : 0;
  gl_Position = vec4(2, 2, 0, 1);
  uv = vec2(0);
  traits = uvec4(0);
  if (inEntry >= kMeshletTriangles || triangle >= triangleCount(piece)) return;
  Mask mask = maskOf(piece, materialAt(piece.meshlet.material), triangle);
  if (isBlank(mask)) return;
  uvec3 corners = cornersOf(piece, triangle);
  if (listed >= kClippedOnly && !isLeftByCompute(piece, corners)) return;

  uint vertex = corners[gl_VertexIndex % 3];
  vec4 clip = clipOf(piece, vertex);
  if (!needsClipping(piece.view, clip, 1.0)) {
    clip.xy = (snap(piece.view, clip) / (frame.views[piece.view].size * kSubpixels) * 2.0 - 1.0) * clip.w;
  }
  gl_Position = clip;

  traits = uvec4((index << kTriangleBits) | inEntry, mask.cutout, mask.mipAndRange, mask.ditherAndLayer);
  if (isCut(mask)) uv = shadedVertex(piece, vertex).uv;
}
