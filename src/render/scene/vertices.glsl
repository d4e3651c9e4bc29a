// The world's geometry, and the one function that rebuilds an entry's vertices.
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

PlacedModel instanceAt(uint index) { return Instances(scene.instances).at[index]; }
DrawnModel modelAt(uint index) { return Models(scene.models).at[index]; }
DrawnLevel levelAt(uint index) { return Levels(scene.levels).at[index]; }
DrawnMaterial materialAt(uint index) { return Materials(scene.materials).at[index]; }
Meshlet meshletAt(uint index) { return Meshlets(scene.meshlets).at[index]; }

// An entry, looked up.
struct Piece {
  Meshlet meshlet;
  PlacedModel instance;
  // The model's.
  float height;
  uint kind;
  uint view;
  uint subInstance;
  uint ditherBounds;
};

Piece pieceOf(Entry entry) {
  PlacedModel instance = instanceAt(entry.instance);
  return Piece(meshletAt(entry.meshlet), instance, Models(scene.models).at[instance.model].height, entry.tags & 15u,
               (entry.tags >> 4) & 15u, entry.tags >> 8, entry.ditherBounds);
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

RestingVertex restingVertex(Piece piece, uint vertex) {
  uvec4 placed = Vectors(scene.placedVertices).at[vertexIndex(piece, vertex)];
  uvec4 pivots = uvec4(0);
  if (piece.kind == kKindTree || piece.kind == kKindImpostor) pivots = Vectors(scene.pivots).at[vertexIndex(piece, vertex)];
  vec4 sway = unpackUnorm4x8(placed.w);
  return RestingVertex(TreePoint(uintBitsToFloat(placed.xyz), vec4(unpackHalf2x16(pivots.x), unpackHalf2x16(pivots.y)),
                                 vec4(unpackHalf2x16(pivots.z), unpackHalf2x16(pivots.w)), sway.y),
                       sway);
}

// Where a vertex is in the given wind, relative to `origin`.
vec3 positionOf(Piece piece, RestingVertex vertex, Wind wind, vec3 origin) {
  PlacedModel instance = piece.instance;
  bool sways = piece.kind != kKindRigid && wind.strength > 0.0;
  vec3 position = vertex.point.position;
  if (sways && piece.kind != kKindBlade) {
    position = swayTree(breezeAt(wind, instance.position, instance.rotation, piece.height), vertex.point);
  }
  vec3 offset = rotate(instance.rotation, position * instance.scale);
  if (sways && piece.kind == kKindBlade) {
    offset += bladeSway(wind, instance.position.xz, offset, vertex.sway.x, vertex.sway.z);
  }
  return (instance.position - origin) + offset;
}

// A sphere of a model, placed by an instance relative to `origin`, and grown to hold whatever the wind does.
vec4 boundsOf(PlacedModel instance, vec3 centre, float radius, float reach, vec3 origin) {
  return vec4((instance.position - origin) + rotate(instance.rotation, centre * instance.scale),
              (radius + reach * frame.wind.strength) * instance.scale);
}
