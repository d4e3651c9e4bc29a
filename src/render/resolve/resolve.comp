#version 460
// Rebuilds the triangle that each pixel names, and writes its material and its motion.
#include "render/frame.glsl"
#include "render/scene/vertices.glsl"
#include "render/raster/visibility.glsl"
#include "render/resolve/gbuffer.glsl"
#include "render/resolve/maps.glsl"
#include "render/scene/ground.glsl"
#include "world/shading/bark.h"
#include "world/shading/ground.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(scalar) readonly buffer Entries { Entry entries[]; };

layout(rgba8) writeonly uniform image2D albedos;
layout(rgba16f) writeonly uniform image2D normals;
layout(rgba8) writeonly uniform image2D traits;
layout(r32f) writeonly uniform image2D depths;
layout(rgba16f) writeonly uniform image2D motions;
layout(r32ui) writeonly uniform uimage2D ids;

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
    corners.positions[i] = positionOf(piece, placed, frame.wind, CAMERA.origin);
    corners.previousPositions[i] = positionOf(piece, placed, frame.previousWind, frame.previousCamera.origin);
    corners.normals[i] = unpackFractions(shaded.normal) * 2.0 - 1.0;
    corners.colours[i] = unpackFractions(shaded.colour);
    corners.uvs[i] = shaded.uv;
    corners.occlusions[i] = placed.sway.w;
  }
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

// `place` is in the world, but for its y, which is from the tree's foot.
Maps paintedMaps(DrawnMaterial material, Footprint at, vec3 normal, vec3 place) {
  Maps maps = sampleMaps(kMaps, material.layer, at);
  if (material.detailScale > 0.0) maps.tilt += barkDetail(kMaps, material.layer, at, material.detailScale);
  return material.moss > 0.0 ? withMoss(maps, material.moss, material.tint, normal, place) : maps;
}

// `slopes` are the changes in the weights for a step of one pixel to the right, and down.
Texel shade(Piece piece, Corners corners, vec3 ray, vec3 weights, mat2x3 slopes) {
  DrawnMaterial material = materialAt(piece.meshlet.material);
  mat3 p = corners.positions;
  vec3 facing = unitOr(cross(p[1] - p[0], p[2] - p[0]), -normalize(ray));
  float side = dot(facing, ray) > 0.0 ? -1.0 : 1.0;
  facing *= side;
  vec3 normal = unitOr(rotate(piece.instance.rotation, corners.normals * weights), facing);
  bool thin = isThin(material.surface);
  if (thin && dot(normal, facing) < 0.0) normal = -normal;
  // A card's rounded normals stand in for shadows, which this renderer has; half of that rounding is enough.
  if (material.surface == kSurfaceLeaf) normal = normalize(normal + facing);
  if (material.flatShading != 0) normal = facing;

  Maps maps = untexturedMaps(thin);
  if (material.surface == kSurfaceGround) {
    mat3x2 places = mat3x2(p[0].xz, p[1].xz, p[2].xz);
    vec2 place = places * weights + CAMERA.origin.xz;
    maps = groundMaps(kMaps, layerWeights(place), Footprint(place, places * slopes), beyondGround(place, scene.groundSize));
    normal = tiltOnGround(normal, maps.tilt);
  } else if (material.layer != kNoLayer) {
    vec3 place = p * weights + (CAMERA.origin - vec3(0, piece.instance.position.y, 0));
    maps = paintedMaps(material, Footprint(corners.uvs * weights, corners.uvs * slopes), normal, place);
    normal = tiltOnTriangle(normal, p[1] - p[0], p[2] - p[0],
                            mat2(corners.uvs[1] - corners.uvs[0], corners.uvs[2] - corners.uvs[0]), maps.tilt);
  }

  vec3 colour = corners.colours * weights;
  vec3 albedo = min(maps.albedo * material.tint * colour * colour * (thin ? piece.instance.tint : vec3(1)), 1.0);
  SurfacePoint point = SurfacePoint(albedo, normal, maps.roughness, thin ? material.translucency * maps.translucency : 0.0);
  float occlusion = maps.occlusion * (material.surface == kSurfaceLeaf ? crownOcclusion(dot(corners.occlusions, weights)) : 1.0);
  return Texel(point, facing, occlusion,
               material.surface, piece.meshlet.kindAndLevel >> 8, sunShareSeen(material.sunShares, -normalize(ray), daylight.toSun));
}

// From where a point is on the picture to where it was, in pixels, less the jitter.
vec2 motionOf(vec4 now, vec4 before) {
  vec4 clip = frame.previousCamera.toClip * before;
  if (clip.w <= 0.0) return CAMERA.size;
  vec2 motion = (pixelOf(clip, CAMERA.size) - frame.previousCamera.jitter) -
                (pixelOf(CAMERA.toClip * now, CAMERA.size) - CAMERA.jitter);
  return clamp(motion, -CAMERA.size, CAMERA.size);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  uvec2 found = visibleAt(pixel);
  vec3 ray = rayThrough(pixel);
  imageStore(ids, pixel, uvec4(found.y == 0 ? ~0u : found.x));
  if (found.y == 0) {
    imageStore(depths, pixel, vec4(0));
    imageStore(motions, pixel, vec4(motionOf(vec4(ray, 0), vec4(ray, 0)), 0, 0));
    return;
  }

  Piece piece = pieceOf(entries[found.x >> kTriangleBits]);
  Corners corners = rebuild(piece, found.x & ((1u << kTriangleBits) - 1));
  vec3 weights = weightsAlong(ray, corners.positions);
  mat2x3 slopes = mat2x3(weightsAlong(ray + frame.pixelToRay[0], corners.positions) - weights,
                         weightsAlong(ray + frame.pixelToRay[1], corners.positions) - weights);
  // Snapping can put a pixel just outside its triangle, and on a sliver far outside.
  weights = clamp(weights, 1e-6, 1.0);
  weights /= weights.x + weights.y + weights.z;

  Texel texel = shade(piece, corners, ray, weights, slopes);
  PackedTexel stored = packTexel(texel);
  imageStore(depths, pixel, vec4(markedDepth(found.y, isThin(texel.surface))));
  imageStore(albedos, pixel, stored.albedo);
  imageStore(normals, pixel, stored.normal);
  imageStore(traits, pixel, stored.traits);
  vec3 point = corners.positions * weights;
  // An impostor's pixel lies off its quad.
  vec3 off = piece.kind == kKindImpostor ? ray * (CAMERA.near / uintBitsToFloat(found.y)) - point : vec3(0);
  vec2 motion = motionOf(vec4(point + off, 1), vec4(corners.previousPositions * weights + off, 1));
  imageStore(motions, pixel, vec4(motion, 0, 0));
}
