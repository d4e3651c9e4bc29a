#version 460
// Rebuilds the triangle that each pixel names, and writes its material and its motion.
#include "render/frame.glsl"
#include "render/raster/visibility.glsl"
#include "render/resolve/corners.glsl"
#include "render/resolve/gbuffer.glsl"
#include "render/resolve/maps.glsl"
#include "render/scene/ground.glsl"
#include "world/shading/bark.h"
#include "world/shading/leaf_maps.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8) writeonly uniform image2D albedos;
layout(rgba16f) writeonly uniform image2D normals;
layout(rgba8) writeonly uniform image2D traits;
layout(r32f) writeonly uniform image2D depths;
// Water and spray put in z how far TAA should distrust its history.
layout(rgba16f) writeonly uniform image2D motions;
layout(r32ui) writeonly uniform uimage2D ids;

// `place` is in the world, but for its y, which is from the tree's foot.
Maps paintedMaps(DrawnMaterial material, Footprint at, vec3 normal, vec3 place) {
  Maps maps = sampleMaps(kMaps, material.layer, at);
  if (material.detailScale > 0.0) maps.tilt += barkDetail(kMaps, material.layer, at, material.detailScale);
  return material.moss > 0.0 ? withMoss(maps, material.moss, material.tint, normal, place) : maps;
}

// Against the sun, more of the blades that show are in each other's shade. These are fitted to the reference.
const vec3 kStandInSunShares = vec3(0.97, 0.73, 0.9);

// Past the cover's reach, as many of the ground's pixels as it would hide are lit as its blades, each turned its own way.
void standInForCover(inout Texel texel, ivec2 pixel, vec3 position, float beyond) {
  float handedOver = smoothstep(0.62, 0.9, length(position) / max(scene.coverReach * frame.coverShare, 1.0)) * (1.0 - beyond);
  if (handedOver == 0.0) return;
  vec2 place = CAMERA.origin.xz + position.xz;
  vec4 look = sampleToEdges(coverLook, groundUv(place));
  vec2 noise = whitePixelNoise(pixel);
  if (noise.x >= look.a * handedOver) return;
  vec3 colour = shiftedTint(pow(look.rgb / look.a, vec3(2)), valueNoise(place * 0.9), 1.4 * (valueNoise(place * 0.1) - 0.5));
  // Tussocks stand over their own shade, and coarser plants gather in dark patches.
  colour *= (0.55 + 0.9 * valueNoise(place * vec2(1.7, 1.3))) * (1.2 - 0.55 * smoothstep(0.45, 0.75, valueNoise(place * 0.27 + 7.0)));
  vec3 toViewer = -normalize(position);
  float turn = 2.0 * kPi * noise.y;
  vec3 normal = normalize(toViewer + 0.95 * vec3(cos(turn), 0.15, sin(turn)));
  texel = Texel(SurfacePoint(colour, normal, untexturedMaps(true).roughness, 1), texel.facing, 1, kSurfaceBlade, kStandInLevel,
                sunShareSeen(kStandInSunShares, toViewer, daylight.toSun));
}

// `slopes` are the changes in the weights for a step of one pixel to the right, and down.
Texel shade(Piece piece, Corners corners, ivec2 pixel, vec3 weights, mat2x3 slopes) {
  DrawnMaterial material = materialAt(piece.meshlet.material);
  vec3 toViewer = -normalize(rayThrough(pixel));
  mat3 p = corners.positions;
  vec3 facing = unitOr(cross(p[1] - p[0], p[2] - p[0]), toViewer);
  bool underside = dot(facing, toViewer) < 0.0;
  if (underside) facing = -facing;
  vec3 normal = unitOr(rotate(piece.instance.rotation, corners.normals * weights), facing);
  bool thin = isThin(material.surface);
  if (thin && dot(normal, facing) < 0.0) normal = -normal;
  // A card's rounded normals stand in for shadows, which this renderer has; half of that rounding is enough.
  if (material.surface == kSurfaceLeaf && piece.kind != kKindSprig) normal = normalize(normal + facing);
  if (material.flatShading != 0) normal = facing;

  Patch spot = Patch(p * weights + CAMERA.origin, p * slopes[0], p * slopes[1], normal);
  Dressed dressed = Dressed(untexturedMaps(thin), normal);
  Footprint at = Footprint(corners.uvs * weights, corners.uvs * slopes);
  vec3 colour = corners.colours * weights;
  colour *= colour;
  if (material.projectedTile > 0.0) {
    dressed = projectedMaps(kMaps, material.layer, material.projectedTile, spot);
  } else if (material.layer != kNoLayer || material.skin.roughness > 0.0) {
    if (material.layer == kNoLayer) {
      dressed.maps = leafMaps(material.skin, colour, vec2(at.uv.x, 1.0 - at.uv.y), length(vec4(at.slopes)) * frame.drawnScale, underside);
      colour = vec3(1);
    } else {
      dressed.maps = paintedMaps(material, at, normal, spot.place - vec3(0, piece.instance.position.y, 0));
    }
    dressed.normal = tiltOnTriangle(normal, p[1] - p[0], p[2] - p[0],
                                    mat2(corners.uvs[1] - corners.uvs[0], corners.uvs[2] - corners.uvs[0]), dressed.maps.tilt);
  }
  dressed.maps.albedo *= material.tint * colour * (thin ? piece.instance.tint : vec3(1));
  bool isGround = material.surface == kSurfaceGround;
  float beyond = 0;
  if (isGround || material.groundBlend > 0.0) {
    GroundSite ground = siteAt(spot.place.xz);
    dressed = grounded(kMaps, ground, spot, dressed, material.groundBlend, material.mossCover);
    beyond = ground.beyond;
  }

  Maps maps = dressed.maps;
  SurfacePoint point = SurfacePoint(min(maps.albedo, 1.0), dressed.normal, maps.roughness, thin ? material.translucency * maps.translucency : 0.0);
  float occlusion = maps.occlusion * (material.surface == kSurfaceLeaf ? crownOcclusion(dot(corners.occlusions, weights)) : 1.0);
  Texel texel = Texel(point, facing, occlusion, material.surface, piece.kind == kKindSprig ? kSprigLevel : piece.meshlet.kindAndLevel >> 8,
                      sunShareSeen(material.sunShares, toViewer, daylight.toSun));
  if (isGround) standInForCover(texel, pixel, p * weights, beyond);
  return texel;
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

  uint triangle = found.x & ((1u << kTriangleBits) - 1);
  Piece piece = pieceOf(entries[found.x >> kTriangleBits], triangle);
  Corners corners = rebuild(piece, triangle);
  vec3 weights = weightsAlong(ray, corners.positions);
  mat2x3 slopes = mat2x3(weightsAlong(ray + frame.pixelToRay[0], corners.positions) - weights,
                         weightsAlong(ray + frame.pixelToRay[1], corners.positions) - weights);
  weights = withinTriangle(weights);

  Texel texel = shade(piece, corners, pixel, weights, slopes);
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
