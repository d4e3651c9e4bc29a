// The world's geometry, and the one function that rebuilds an entry's vertices.
#define ARRAY(Name, Element, alignment) \
  layout(buffer_reference, scalar, buffer_reference_align = alignment) readonly buffer Name { Element at[]; }

// Vertices are read as whole vectors, which drivers turn into single loads.
ARRAY(Vectors, uvec4, 16);
ARRAY(Words, uint, 4);
ARRAY(Meshlets, Meshlet, 16);
ARRAY(Levels, DrawnLevel, 4);
ARRAY(Models, DrawnModel, 16);
ARRAY(Instances, DrawnInstance, 16);
ARRAY(Materials, DrawnMaterial, 16);

DrawnInstance instanceAt(uint index) { return Instances(scene.instances).at[index]; }
DrawnModel modelAt(uint index) { return Models(scene.models).at[index]; }
DrawnLevel levelAt(uint index) { return Levels(scene.levels).at[index]; }
DrawnMaterial materialAt(uint index) { return Materials(scene.materials).at[index]; }
Meshlet meshletAt(uint index) { return Meshlets(scene.meshlets).at[index]; }

bool isTwoSided(DrawnMaterial material) {
  return material.surface == kSurfaceLeaf || material.surface == kSurfaceBlade;
}

vec3 rotate(vec4 q, vec3 v) {
  vec3 t = 2.0 * cross(q.xyz, v);
  return v + q.w * t + cross(q.xyz, t);
}

// An entry, looked up.
struct Piece {
  Meshlet meshlet;
  DrawnInstance instance;
  float height;
  uint kind;
  uint view;
};

Piece pieceOf(Entry entry) {
  DrawnInstance instance = instanceAt(entry.instance);
  float height = modelAt(instance.model).height * instance.scale;
  return Piece(meshletAt(entry.meshlet), instance, height, entry.tags & 15u, (entry.tags >> 4) & 15u);
}

uvec3 cornersOf(Piece piece, uint triangle) {
  uint bytes = Words(scene.triangles).at[piece.meshlet.firstTriangle + triangle];
  return (uvec3(bytes) >> uvec3(0, 8, 16)) & 255u;
}

PlacedVertex placedVertex(Piece piece, uint vertex) {
  uvec4 words = Vectors(scene.placedVertices).at[piece.meshlet.firstVertex + vertex];
  return PlacedVertex(uintBitsToFloat(words.xyz), words.w);
}

ShadedVertex shadedVertex(Piece piece, uint vertex) {
  uvec4 words = Vectors(scene.shadedVertices).at[piece.meshlet.firstVertex + vertex];
  return ShadedVertex(uintBitsToFloat(words.xy), words.z, words.w);
}

// Where a vertex is in the given wind, relative to `origin`.
vec3 positionOf(Piece piece, PlacedVertex vertex, Wind wind, vec3 origin) {
  vec3 offset = rotate(piece.instance.rotation, vertex.position * piece.instance.scale);
  if (piece.kind != kKindRigid && wind.strength > 0.0) {
    vec4 sway = unpackUnorm4x8(vertex.sway);
    SwayPoint point = SwayPoint(piece.instance.position.xz, piece.height, offset, sway.x, sway.z, sway.y);
    offset += piece.kind == kKindTree ? treeSway(wind, point) : bladeSway(wind, point);
  }
  return (piece.instance.position - origin) + offset;
}

// A sphere of a model, placed by an instance relative to `origin`, and grown to hold whatever the wind does.
vec4 boundsOf(DrawnInstance instance, uint kind, float height, vec3 centre, float radius, vec3 origin) {
  float reach = kind == kKindTree ? treeReach(frame.wind, height) : bladeReach(frame.wind, height);
  return vec4((instance.position - origin) + rotate(instance.rotation, centre * instance.scale),
              radius * instance.scale + (kind == kKindRigid ? 0.0 : reach));
}
