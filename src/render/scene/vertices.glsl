// The world's geometry, and the one function that rebuilds an entry's vertices.
#include "foliage/impostor_views.h"
#include "render/scene/ground.glsl"

#define ARRAY(Name, Element, alignment) \
  layout(buffer_reference, scalar, buffer_reference_align = alignment) readonly buffer Name { Element at[]; }

// Vertices are read as whole vectors, which drivers turn into single loads.
ARRAY(Vectors, uvec4, 16);
ARRAY(Words, uint, 4);
ARRAY(Meshlets, Meshlet, 16);
ARRAY(Levels, DrawnLevel, 4);
ARRAY(Models, DrawnModel, 4);
ARRAY(Instances, PlacedModel, 16);
ARRAY(Materials, DrawnMaterial, 4);
ARRAY(Cells, Cell, 4);
ARRAY(SownSprigs, SownSprig, 16);

PlacedModel instanceAt(uint index) {
  bool sown = index >= scene.firstCover;
  return Instances(sown ? scene.sownInstances : scene.instances).at[sown ? index - scene.firstCover : index];
}
DrawnModel modelAt(uint index) { return Models(scene.models).at[index]; }
DrawnLevel levelAt(uint index) { return Levels(scene.levels).at[index]; }
DrawnMaterial materialAt(uint index) { return Materials(scene.materials).at[index]; }
Meshlet meshletAt(uint index) { return Meshlets(scene.meshlets).at[index]; }
Cell cellAt(uint index) { return Cells(scene.cells).at[index]; }
SownSprig sownSprigOf(uint instance) { return SownSprigs(scene.sownSprigs).at[instance - scene.firstSprig]; }

uint kindOf(Entry entry) { return entry.tags & 15u; }
uint viewOf(Entry entry) { return (entry.tags >> 4) & 15u; }

// A sphere of a model, placed by an instance relative to `origin`, and grown to hold whatever the wind does.
vec4 boundsOf(PlacedModel instance, vec3 centre, float radius, float reach, vec3 origin) {
  return vec4((instance.position - origin) + rotate(instance.rotation, centre * instance.scale),
              (radius + reach * frame.wind.strength) * instance.scale);
}

vec4 boundsOf(Cell cell, vec3 origin) { return vec4(cell.centre - origin, cell.radius + cell.reach * frame.wind.strength); }

ImpostorBlend impostorViews(PlacedModel instance, vec3 centre, uint view) {
  vec3 toViewer = view == 0 ? -boundsOf(instance, centre, 0, 0, CAMERA.origin).xyz : daylight.toSun;
  return impostorBlend(rotate(vec4(-instance.rotation.xyz, instance.rotation.w), toViewer));
}

// An entry, looked up.
struct Piece {
  Meshlet meshlet;
  PlacedModel instance;
  uint instanceIndex;
  // The model's.
  float height;
  uint kind;
  uint view;
  uint subInstance;
  uint ditherBounds;
};

// Of a grove, it is the one tree that has `triangle`, which then counts within that tree.
Piece pieceOf(Entry entry, inout uint triangle) {
  bool grove = kindOf(entry) == kKindGrove;
  uint index = entry.instance + (grove ? triangle / 2 : 0);
  PlacedModel instance = instanceAt(index);
  DrawnModel model = modelAt(instance.model);
  Meshlet meshlet = meshletAt(grove ? levelAt(model.firstLevel + model.levelCount - 1).firstMeshlet : entry.meshlet);
  Piece piece = Piece(meshlet, instance, index, model.height, kindOf(entry), viewOf(entry), entry.tags >> 8, entry.ditherBounds);
  if (!grove) return piece;

  ImpostorBlend blend = impostorViews(instance, meshlet.centre, piece.view);
  piece.subInstance = blend.weights.x >= max(blend.weights.y, blend.weights.z) ? blend.views.x
                      : blend.weights.y >= blend.weights.z ? blend.views.y : blend.views.z;
  piece.kind = kKindImpostor;
  piece.meshlet.counts = instance.scale > 0.0 ? 4u | (2u << 8) : 0u;
  triangle %= 2;
  return piece;
}

uint vertexCount(Piece piece) { return piece.meshlet.counts & 255u; }
uint triangleCount(Piece piece) { return piece.meshlet.counts >> 8; }

uvec3 cornersOf(Piece piece, uint triangle) {
  uint bytes = Words(scene.triangles).at[piece.meshlet.firstTriangle + triangle];
  return (uvec3(bytes) >> uvec3(0, 8, 16)) & 255u;
}

uint vertexIndex(Piece piece, uint vertex) {
  if (piece.kind == kKindImpostor) vertex = ((piece.subInstance >> (vertex / 4 * 8)) & 255u) * 4 + vertex % 4;
  return piece.meshlet.firstVertex + vertex;
}

ShadedVertex shadedVertex(Piece piece, uint vertex) {
  uvec4 words = Vectors(scene.shadedVertices).at[vertexIndex(piece, vertex)];
  return ShadedVertex(uintBitsToFloat(words.xy), words.z, words.w);
}

struct RestingVertex {
  TreePoint point;
  // As in `PlacedVertex`.
  vec4 sway;
};

vec4 unpackHalves(uvec2 halves) { return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)); }

// From a vertex of `levelTile` to the ground.
vec3 raisedOnTile(Piece piece, vec3 level) {
  const float kHalfTile = 32;
  vec2 fromMiddle = level.xz - kHalfTile;
  ivec2 at = ivec2(round((piece.instance.position.xz + 0.5 * scene.groundSize) / groundSpacing()) + fromMiddle);
  return vec3(fromMiddle * groundSpacing(), texelFetch(groundHeights, at, 0).r + level.y * piece.height).xzy;
}

RestingVertex restingVertex(Piece piece, uint vertex) {
  uvec4 placed = Vectors(scene.placedVertices).at[vertexIndex(piece, vertex)];
  uvec4 pivots = uvec4(0);
  if (piece.kind == kKindTree || piece.kind == kKindImpostor || piece.kind == kKindSprig) {
    pivots = Vectors(scene.pivots).at[vertexIndex(piece, vertex)];
  }
  vec3 position = uintBitsToFloat(placed.xyz);
  if (piece.kind == kKindTile) position = raisedOnTile(piece, position);
  vec4 sway = unpackUnorm4x8(placed.w);
  return RestingVertex(TreePoint(position, unpackHalves(pivots.xy), unpackHalves(pivots.zw), sway.y), sway);
}

// From the instance's position to a vertex of a sprig, which was bent with its tree as it was sown.
vec3 offsetOnSprig(Piece piece, TreePoint point, Wind wind, bool previous) {
  SownSprig sprig = sownSprigOf(piece.instanceIndex);
  vec3 position = point.position;
  if (wind.strength > 0.0 && point.twig.w > 0.0 && bends(point.twig)) {
    // The scale is the one thing of a sprig's own that the wind does not change.
    position = flutterLeaf(position, point.twig, gustAt(wind, piece.instance.position.xz), wind.time, 300.0 * piece.instance.scale);
  }
  return (previous ? sprig.previousOffset : sprig.offset) +
         rotate(previous ? sprig.previousRotation : piece.instance.rotation, position * piece.instance.scale);
}

// Where a vertex is in this frame or was in the last, relative to `origin`.
vec3 positionOf(Piece piece, RestingVertex vertex, bool previous, vec3 origin) {
  PlacedModel instance = piece.instance;
  Wind wind = frame.wind;
  if (previous) wind = frame.previousWind;
  if (piece.kind == kKindSprig) return (instance.position - origin) + offsetOnSprig(piece, vertex.point, wind, previous);
  vec3 position = vertex.point.position;
  if (wind.strength > 0.0 && (piece.kind == kKindTree || piece.kind == kKindImpostor)) {
    position = swayTree(breezeAt(wind, instance.position, instance.rotation, piece.height), vertex.point);
  }
  vec3 offset = rotate(instance.rotation, position * instance.scale);
  if (wind.strength > 0.0 && piece.kind == kKindBlade) {
    offset += bladeSway(wind, instance.position.xz, offset, vertex.sway.x, vertex.sway.z);
  }
  return (instance.position - origin) + offset;
}
