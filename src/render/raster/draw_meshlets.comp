#version 460
// A group places one meshlet's vertices. Each invocation then draws its triangle if that is small, and queues it as
// tiles if not.
#include "render/raster/walk.glsl"

layout(local_size_x = kMeshletTriangles) in;

layout(constant_id = 1) const uint kMaxTriangles = 1;
layout(constant_id = 2) const uint kMaxTiles = 1;

// The most pixels and rows that one invocation walks alone.
const float kMostSteps = 80;

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) readonly buffer Lists { uint lists[]; };
layout(scalar) readonly buffer Entries { Entry entries[]; };
layout(std430) buffer Sizes { uvec2 queueSizes; };
layout(std430) writeonly buffer Triangles { Triangle queuedTriangles[]; };
layout(std430) writeonly buffer Tiles { uvec2 queuedTiles[]; };

shared ivec2 corners[kMeshletVertices];
shared float depths[kMeshletVertices];
shared uint uvs[kMeshletVertices];
shared uvec2 queued;

const int kClipped = 1 << 30;

// `team` invocations share the piece, whose vertices are kept from `first` on.
void placeVertices(Piece piece, uint member, uint team, uint first, bool withUvs) {
  for (uint i = member; i < vertexCount(piece); i += team) {
    vec4 clip = clipOf(piece, i);
    corners[first + i] = needsClipping(piece.view, clip, 1.0) ? ivec2(kClipped) : ivec2(snap(piece.view, clip));
    depths[first + i] = clip.z / clip.w;
    uvs[first + i] = withUvs ? packUnorm2x16(shadedVertex(piece, i).uv) : 0;
  }
}

// Returns the size of the triangle's box, which is zero if there is nothing to draw.
ivec2 setUp(Piece piece, uint member, uint first, bool twoSided, inout Triangle triangle, out ivec2 origin) {
  origin = ivec2(0);
  if (member >= triangleCount(piece) || isBlank(maskOf(triangle))) return ivec2(0);
  uvec3 v = first + cornersOf(piece, member);
  ivec2 a = corners[v.x];
  ivec2 b = corners[v.y];
  ivec2 c = corners[v.z];
  ivec4 box = pixelBox(a, b, c, piece.view);
  if (max(a.x, max(b.x, c.x)) == kClipped || box.x > box.z || box.y > box.w) return ivec2(0);
  int64_t area = edgeFunction(a, b, c);
  bool front = area < 0;
  if (area == 0 || !(front || twoSided)) return ivec2(0);

  if (front) v = v.xzy;
  triangle.a = a;
  triangle.b = front ? c : b;
  triangle.c = front ? b : c;
  triangle.depths = vec3(depths[v.x], depths[v.y], depths[v.z]);
  triangle.uvs = uvec3(uvs[v.x], uvs[v.y], uvs[v.z]);
  origin = box.xy;
  return box.zw - box.xy + 1;
}

// Reserves a triangle and `tiles` tiles, if that is not 0, with one global atomic for the group.
uvec2 reserve(uint tiles) {
  uvec2 place = uvec2(0);
  if (tiles > 0) place = uvec2(atomicAdd(queued.x, 1), atomicAdd(queued.y, tiles));
  barrier();
  if (gl_LocalInvocationIndex == 0 && queued.x > 0) {
    queued = uvec2(atomicAdd(queueSizes.x, queued.x), atomicAdd(queueSizes.y, queued.y));
  }
  barrier();
  return queued + place;
}

void main() {
  uint place = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  if (place >= state.listSizes.x) return;
  uint index = lists[place];
  Entry entry = entries[index];
  uint member = gl_LocalInvocationIndex;
  Piece piece = pieceOf(entry, member);
  // Each of a grove's trees has two invocations and four vertices.
  uint first = 2 * (gl_LocalInvocationIndex - member);
  DrawnMaterial material = materialAt(piece.meshlet.material);
  Triangle triangle;
  Mask mask = maskOf(piece, material, member);
  triangle.maskCutout = mask.cutout;
  triangle.maskMipAndRange = mask.mipAndRange;
  triangle.maskDitherAndLayer = mask.ditherAndLayer;
  triangle.id = (index << kTriangleBits) | gl_LocalInvocationIndex;

  placeVertices(piece, member, kindOf(entry) == kKindGrove ? 2 : kMeshletTriangles, first, isCut(mask));
  if (gl_LocalInvocationIndex == 0) queued = uvec2(0);
  barrier();

  ivec2 origin;
  ivec2 extent = setUp(piece, member, first, isThin(material.surface), triangle, origin);
  ivec2 tiles = (extent + kTile - 1) / kTile;
  uint tileCount = tiles.x * tiles.y;
  float steps = min(areaOf(triangle) + float(extent.y), float(extent.x * extent.y));
  bool large = tileCount > 1 || (tileCount == 1 && steps > kMostSteps);
  uvec2 slot = reserve(large ? tileCount : 0);

  // A triangle that does not fit in the queue blanks the tiles that it reserved, and is drawn here.
  bool fits = large && slot.x < kMaxTriangles && slot.y + tileCount <= kMaxTiles;
  if (fits) queuedTriangles[slot.x] = triangle;
  ivec2 offset = ivec2(0);
  for (uint tile = slot.y; offset.y < extent.y; ++tile) {
    ivec2 corner = origin + offset;
    if (large && tile < kMaxTiles) queuedTiles[tile] = uvec2(fits ? slot.x : kNoTriangle, corner.x | (corner.y << 16));
    if (!fits) walk(triangle, corner, min(extent - offset, kTile), ivec2(0), ivec2(1));
    offset.x += kTile;
    if (offset.x >= extent.x) offset = ivec2(0, offset.y + kTile);
  }
}
