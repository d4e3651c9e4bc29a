#version 460
// Shades the water's layer: what it mirrors, the bed seen through it, and its foam.
#include "render/frame.glsl"
#include "render/raster/visibility.glsl"
#include "render/resolve/corners.glsl"
#include "render/shadow/shadow.glsl"
#include "render/probes/probes.glsl"
#include "render/probes/canopy.glsl"
#include "render/sky/sky.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 1) const bool kMirrorsPicture = true;

uniform sampler2D depths;
uniform sampler2D lit;
uniform sampler2D sunShares;
layout(rgba16f) writeonly uniform image2D waterLight;
layout(r32f) writeonly uniform image2D waterDepths;
layout(rgba16f) writeonly uniform image2D motions;

#include "render/water/reflection.glsl"

// How far under the surface's plane at a point lies what a pixel shows.
float depthBelow(vec3 position, vec3 facing, ivec2 pixel, float depth) {
  return dot(facing, position - rayThrough(pixel) * (CAMERA.near / max(depth, CAMERA.near / kSkyRange)));
}

// The bed is moved by the ripples alone. Level water would move all of it, to where the picture may not have it.
vec3 refracted(ivec2 pixel, vec3 position, vec3 direction, vec3 facing, vec3 normal, WaterMarks marks, vec3 ambient, vec3 soft) {
  float ownDepth = texelFetch(depths, pixel, 0).r;
  float behind = CAMERA.near / max(ownDepth, CAMERA.near / kSkyRange) * length(rayThrough(pixel)) - length(position);
  vec3 level = refract(direction, facing, 1.0 / kWaterIndex);
  vec3 bent = refract(direction, normal, 1.0 / kWaterIndex) - level;
  float reach = isJet(marks) ? 0.15 : min(behind * -dot(direction, facing), 1.0) * 1.3;
  ivec2 moved = heldToPicture(ivec2(pixelOf(CAMERA.toClip * vec4(position + direction * min(behind, 3.0) + bent * reach, 1), CAMERA.size)));
  float depth = texelFetch(depths, moved, 0).r;
  if (depthBelow(position, facing, moved, depth) <= 0.0) {
    moved = pixel;
    depth = ownDepth;
  }
  vec3 bed = texelFetch(lit, moved, 0).rgb / kRadianceScale;
  if (isJet(marks)) return bed * throughWater(scene.water, 0, 0.1);

  float below = max(depthBelow(position, facing, moved, depth), 0.0);
  float sun = depth > 0.0 ? texelFetch(sunShares, moved, 0).r * luminance(daylight.sunIrradiance) * max(daylight.toSun.y, 0.0) / kPi : 0.0;
  if (sun > 0.0) {
    vec3 place = CAMERA.origin + rayThrough(moved) * (CAMERA.near / depth);
    bed *= mix(1.0, causticsAt(place, below, marks.flow, daylight.toSun, frame.time), sun / (sun + luminance(soft)));
  }
  return mix(scene.water.colour * ambient, bed, throughWater(scene.water, below, below / max(-dot(level, facing), 0.1)));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  uvec2 found = visibleAt(pixel);
  float depth = uintBitsToFloat(found.y);
  float opaque = texelFetch(depths, pixel, 0).r;
  imageStore(waterDepths, pixel, vec4(0));
  if (depth <= opaque) return;

  uint triangle = found.x & ((1u << kTriangleBits) - 1);
  Piece piece = pieceOf(entries[found.x >> kTriangleBits], triangle);
  Corners corners = rebuild(piece, triangle);
  vec3 ray = rayThrough(pixel);
  vec3 weights = withinTriangle(weightsAlong(ray, corners.positions));
  vec3 position = corners.positions * weights;
  vec3 direction = normalize(ray);
  vec3 facing = normalize(corners.normals * weights);
  vec2 uv = corners.uvs * weights;
  WaterMarks marks = WaterMarks(vec2(uv.x, 1.0 - uv.y), pow(corners.colours * weights, vec3(2)));
  mat3 p = corners.positions;
  bool fromBehind = dot(cross(p[1] - p[0], p[2] - p[0]), direction) > 0.0;
  if (fromBehind && !isJet(marks)) return;
  facing = facingRay(fromBehind ? -facing : facing, direction);
  float pixelWidth = CAMERA.metresPerPixel * length(position) / sqrt(max(-dot(facing, direction), 0.02));
  WaterPoint water = waterAt(scene.water, marks, CAMERA.origin + position, facing, frame.wind, frame.time,
                             depthBelow(position, facing, pixel, opaque), pixelWidth);
  if (water.solidity == 0.0) return;

  vec2 noise = whitePixelNoise(pixel);
  vec3 normal = facingRay(water.normal, direction);
  vec3 sun = daylight.sunIrradiance * sunAtOneTap(findShadow(position + daylight.toSun * 0.05 + vec3(noise - 0.5, 0).xzy * 0.05, noise.y));
  vec3 place = CAMERA.origin + position;
  vec3 uvw = probeUvw(place + facing * 0.3);
  vec3 soft = mix(radianceAbout(probeAt(uvw), facing), radianceAbout(daylight.open, facing), beyondProbes(uvw.xy)) * scene.ambientEnergy;
  vec3 ambient = soft + sun * foamCosine(normal, daylight.toSun) / kPi;

  vec3 mirror = mirrorOnWater(direction, normal, facing);
  Mirrored mirrored;
  float trust = kMirrorsPicture && water.foam < 0.95 && !isJet(marks) ? mirroredPicture(position, mirror, noise.x, mirrored) : 0.0;
  if (trust < 1.0) {
    // A jet is too torn to hold an image, and mirrors only the light about it.
    Mirrored rough = isJet(marks) ? Mirrored(soft, 1.0) : mirroredWorld(position, mirror, water.roughness, noise);
    mirrored = trust == 0.0 ? rough : Mirrored(mix(rough.radiance, mirrored.radiance, trust), mirrored.range);
  }
  float fresnel = waterFresnel(-dot(normal, direction));
  vec3 below = refracted(pixel, position, direction, facing, normal, marks, ambient, soft) * (1.0 - fresnel);
  vec3 above = mirrored.radiance * fresnel;
  vec3 radiance = mix(below + above + sun * glintOnWater(water, normal, -direction, daylight.toSun), kFoamAlbedo * ambient, water.foam);
  imageStore(waterLight, pixel, nearestHalf(vec4(mix(texelFetch(lit, pixel, 0).rgb, min(radiance * kRadianceScale, kMostHalf), water.solidity), 1)));
  imageStore(waterDepths, pixel, vec4(depth));

  // A mirror image moves as though it lay beyond the surface.
  float mirrorShare = (1.0 - water.foam) * luminance(above) / (luminance(above + below) + 1e-9);
  vec3 seen = position + direction * (mirrored.range * smoothstep(0.4, 0.8, mirrorShare));
  vec2 motion = motionOf(vec4(seen, 1), vec4(seen + (CAMERA.origin - frame.previousCamera.origin), 1));
  imageStore(motions, pixel, vec4(motion, isJet(marks) ? 1.0 : min(0.05 + 0.5 * length(marks.flow), 0.7), 0));
}
