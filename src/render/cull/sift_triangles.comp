#version 460
// A group places the vertices of an entry of the hardware's lists, and keeps the triangles that may cover a pixel.
#include "render/raster/rules.glsl"
#include "render/cull/batches.glsl"

layout(local_size_x = kMeshletTriangles) in;

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) readonly buffer Lists { uint lists[]; };
layout(scalar) readonly buffer Entries { Entry entries[]; };
layout(scalar) writeonly buffer Kept { uvec2 keptTriangles[]; };
layout(scalar) buffer Counts { uint batchCounts[][4]; };

// In pixels. A device may snap to as few as 16 subpixels, and no triangle that it would draw may be lost.
const float kSlack = 1.0 / 24.0;
// A box with more pixels is taken to have a covered one.
const int kMostTested = 6;

shared vec2 corners[kMeshletVertices];
shared bool clipped[kMeshletVertices];
shared uint kept[2];

bool mayCover(vec2 a, vec2 b, vec2 c, vec2 size, bool twoSided) {
  vec2 first = max(ceil(min(a, min(b, c)) - 0.5 - kSlack), 0.0);
  vec2 last = min(floor(max(a, max(b, c)) - 0.5 + kSlack), size - 1.0);
  ivec2 extent = ivec2(last - first) + 1;
  if (extent.x <= 0 || extent.y <= 0) return false;

  vec3 edgesX = vec3(a.y - b.y, b.y - c.y, c.y - a.y);
  vec3 edgesY = vec3(b.x - a.x, c.x - b.x, a.x - c.x);
  vec3 slack = kSlack * (abs(edgesX) + abs(edgesY));
  if (!twoSided && determinant(mat2(b - a, c - a)) > slack.x + slack.y + slack.z) return false;
  if (extent.x * extent.y > kMostTested) return true;

  vec3 atFirst = edgesX * (first.x + 0.5 - vec3(a.x, b.x, c.x)) + edgesY * (first.y + 0.5 - vec3(a.y, b.y, c.y));
  bool covers = false;
  for (int i = 0; i < extent.x * extent.y; ++i) {
    vec3 edges = atFirst + edgesX * float(i % extent.x) + edgesY * float(i / extent.x);
    covers = covers || all(lessThanEqual(edges, slack)) || all(greaterThanEqual(edges, -slack));
  }
  return covers;
}

void main() {
  uint slot = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  if (slot >= slotCount(state)) return;
  uint listed = lists[state.listStarts.y + slot];
  uint index = listed & ~kClippedOnly;
  Entry entry = entries[index];
  uint self = gl_LocalInvocationIndex;
  uint triangle = self;
  Piece piece = pieceOf(entry, triangle);
  // Each of a grove's trees has two invocations and four vertices.
  uint first = 2 * (self - triangle);
  for (uint i = triangle; i < vertexCount(piece); i += kindOf(entry) == kKindGrove ? 2 : kMeshletTriangles) {
    vec4 clip = clipOf(piece, i);
    clipped[first + i] = needsClipping(piece.view, clip, kClipOverlap);
    corners[first + i] = pixelOf(clip, frame.views[piece.view].size);
  }
  if (self < 2) kept[self] = 0;
  barrier();

  DrawnMaterial material = materialAt(piece.meshlet.material);
  if (triangle < triangleCount(piece) && !isBlank(maskOf(piece, material, triangle))) {
    uvec3 v = first + cornersOf(piece, triangle);
    if (clipped[v.x] || clipped[v.y] || clipped[v.z] ||
        (listed < kClippedOnly &&
         mayCover(corners[v.x], corners[v.y], corners[v.z], frame.views[piece.view].size, isThin(material.surface)))) {
      atomicOr(kept[self / 32], 1u << (self % 32));
    }
  }
  barrier();
  if (self != 0) return;
  keptTriangles[index] = uvec2(kept[0], kept[1]);
  atomicAdd(batchCounts[slot / kCullGroup][listOfSlot(state, slot)], batchesOf(uvec2(kept[0], kept[1])));
}
