#version 460
#extension GL_ARB_shader_viewport_layer_array : require
// Pulls the corners of a batch's triangles. Each triangle has its own three, so its id needs no geometry shader.
#include "render/raster/rules.glsl"
#include "render/cull/batches.glsl"

layout(scalar) readonly buffer Batches { uint batches[]; };
layout(scalar) readonly buffer Kept { uvec2 keptTriangles[]; };
layout(scalar) readonly buffer Entries { Entry entries[]; };

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uvec4 traits;

void main() {
  uint batch = batches[gl_VertexIndex / (3 * kBatchTriangles)];
  uint index = batch & ((1u << kBatchShift) - 1);
  uint before = (batch >> kBatchShift) * kBatchTriangles + gl_VertexIndex / 3 % kBatchTriangles;
  uvec2 kept = keptTriangles[index];
  Entry entry = entries[index];
  gl_Layer = kShadow ? int(viewOf(entry)) - 1 : 0;
  gl_Position = vec4(2, 2, 0, 1);
  uv = vec2(0);
  traits = uvec4(0);
  if (before >= countKept(kept)) return;

  uint inEntry = keptTriangle(kept, before);
  uint triangle = inEntry;
  Piece piece = pieceOf(entry, triangle);
  uint vertex = cornersOf(piece, triangle)[gl_VertexIndex % 3];
  vec4 clip = clipOf(piece, vertex);
  if (!needsClipping(piece.view, clip, 1.0)) {
    clip.xy = (snap(piece.view, clip) / (frame.views[piece.view].size * kSubpixels) * 2.0 - 1.0) * clip.w;
  }
  gl_Position = clip;

  Mask mask = maskOf(piece, materialAt(piece.meshlet.material), triangle);
  traits = uvec4((index << kTriangleBits) | inEntry, mask.cutout, mask.mipAndRange, mask.ditherAndLayer);
  if (isCut(mask)) uv = shadedVertex(piece, vertex).uv;
}
