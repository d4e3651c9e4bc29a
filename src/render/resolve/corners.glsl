// Rebuilds the triangle that a pixel names.
#include "render/scene/vertices.glsl"

layout(scalar) readonly buffer Entries { Entry entries[]; };

// A triangle's corners, one to a column, relative to the camera.
struct Corners {
  mat3 positions;
  mat3 previousPositions;
  mat3 normals;
  mat3 colours;
  mat3x2 uvs;
  vec3 occlusions;
};

vec3 unpackFractions(uint bits) { return vec3((uvec3(bits) >> uvec3(0, 10, 20)) & 1023u) / 1023.0; }

Corners rebuild(Piece piece, uint triangle) {
  Corners corners;
  uvec3 vertices = cornersOf(piece, triangle);
  for (int i = 0; i < 3; ++i) {
    RestingVertex placed = restingVertex(piece, vertices[i]);
    ShadedVertex shaded = shadedVertex(piece, vertices[i]);
    corners.positions[i] = positionOf(piece, placed, false, CAMERA.origin);
    corners.previousPositions[i] = positionOf(piece, placed, true, frame.previousCamera.origin);
    corners.normals[i] = unpackFractions(shaded.normal) * 2.0 - 1.0;
    corners.colours[i] = unpackFractions(shaded.colour);
    corners.uvs[i] = shaded.uv;
    corners.occlusions[i] = placed.sway.w;
    if (piece.kind == kKindTile) corners.normals[i] = groundNormal(piece.instance.position.xz + placed.point.position.xz, groundSpacing());
  }
  if (piece.kind == kKindSprig) corners.occlusions = vec3(sownSprigOf(piece.instanceIndex).occlusion);
  return corners;
}

// The barycentric weights where a ray from the camera meets the triangle's plane (Möller and Trumbore 1997).
vec3 weightsAlong(vec3 ray, mat3 positions) {
  vec3 first = positions[1] - positions[0];
  vec3 second = positions[2] - positions[0];
  float facing = dot(ray, cross(second, first));
  vec2 far = vec2(dot(ray, cross(positions[0], second)), dot(ray, cross(first, positions[0]))) /
             (abs(facing) < 1e-20 ? 1e-20 : facing);
  return vec3(1.0 - far.x - far.y, far);
}

// Snapping can put a pixel just outside its triangle, and on a sliver far outside.
vec3 withinTriangle(vec3 weights) {
  weights = clamp(weights, 1e-6, 1.0);
  return weights / (weights.x + weights.y + weights.z);
}

// From where a point is on the picture to where it was, in pixels, less the jitter.
vec2 motionOf(vec4 now, vec4 before) {
  vec4 clip = frame.previousCamera.toClip * before;
  if (clip.w <= 0.0) return CAMERA.size;
  vec2 motion = (pixelOf(clip, CAMERA.size) - frame.previousCamera.jitter) -
                (pixelOf(CAMERA.toClip * now, CAMERA.size) - CAMERA.jitter);
  return clamp(motion, -CAMERA.size, CAMERA.size);
}
