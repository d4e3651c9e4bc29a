#version 460
// Lights each pixel with all that does not come straight from the sun.
#include "render/frame.glsl"
#include "render/resolve/read_gbuffer.glsl"
#include "render/probes/probes.glsl"
#include "render/sky/sky.glsl"
#include "render/light/near_bounce.glsl"
#include "render/light/distant_light.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D occlusions;
layout(rgba16f) writeonly uniform image2D softLight;
// The near bounce as it arrives. It is noisy, and `soft_light.glsl` smooths it.
layout(rgba16f) writeonly uniform image2D bouncedLight;

// Averages the noise of the neighbours that lie on the same surface.
float smoothOcclusion(ivec2 pixel, float depth, float own) {
  vec2 sum = vec2(own, 1);
  for (int i = 0; i < 4; ++i) {
    ivec2 other = heldToPicture(pixel + sideStep(i));
    if (abs(depthAt(other) - depth) < 0.02 * depth) sum += vec2(texelFetch(occlusions, other, 0).r, 1);
  }
  return sum.x / sum.y;
}

// What occludes also reflects, by the fit of Jimenez et al. 2016.
vec3 withBounces(float open, vec3 albedo) {
  vec3 a = 2.0404 * albedo - 0.3324;
  vec3 b = 0.6417 - 4.7951 * albedo;
  vec3 c = 2.7552 * albedo + 0.6903;
  return clamp(((open * a + b) * open + c) * open, open, 1.0);
}

// The share of the coat's lobe that lies within the open cone about the bent normal.
float specularOcclusion(float open, float cosine, float roughness) {
  float edge = sqrt(1.0 - open);
  float width = 0.2 + roughness;
  return min(smoothstep(edge - width, edge + width, cosine) / max(smoothstep(-width, width, cosine), 1e-3), 1.0);
}

struct Surroundings {
  Probe probe;
  // The share of the light that is the open sky's, for want of probes.
  float beyond;
  // What is left of the open sky's light, and of the probes'.
  float shelter;
  float nearShelter;
};

vec3 radianceAbout(Surroundings around, vec3 normal, vec2 sharpness) {
  vec3 open = radianceAbout(daylight.open, normal, sharpness);
  vec3 light = radianceAbout(around.probe, normal, sharpness);
  if (scene.bounceEnergy != 1.0) light = mix(min(open * skyShareAbout(around.probe, normal), light), light, scene.bounceEnergy);
  return mix(light * around.nearShelter, open * around.shelter, around.beyond);
}

// Harmonics are too blurred for a coat, so where the sky shows, its own picture sharpens them.
vec3 radianceMirrored(Surroundings around, vec3 direction, float roughness) {
  vec2 sharpness = mix(vec2(1.5, 4), kCosineLobe, roughness * roughness);
  vec3 blurred = radianceAbout(around, direction, sharpness);
  float sky = mix(skyShareAbout(around.probe, direction), around.shelter, around.beyond);
  vec3 sharpening = mirroredSky(direction, roughness) - radianceAbout(daylight.open, direction, sharpness);
  return max(blurred + sky * sharpening, 0.3 * blurred);
}

// From a surface to where its probes are read.
vec3 liftOf(Texel texel, vec3 toViewer, float range) {
  // A leaf that is seen is on the open side of its neighbours.
  if (isCrown(texel)) return toViewer * min(0.2 * scene.grid.spacing, range);
  // From afar only the tips of grass show, and a coarse level has none.
  if (texel.surface == kSurfaceBlade) return vec3(0, min(0.003 * range, 0.1), 0);
  // The low layers that follow the ground are thin, and an upward step would cross several.
  bool following = scene.grid.boxHeight == 0.0;
  return texel.facing * (0.4 * scene.grid.spacing) * vec3(1, following ? min(0.09 * scene.grid.spacing, 0.4) : 1.0, 1);
}

Surroundings surroundingsOf(Texel texel, vec3 position, vec3 toViewer) {
  vec3 point = CAMERA.origin + position;
  vec3 uvw = probeUvw(point + liftOf(texel, toViewer, length(position)), texel.surface);
  Surroundings around = Surroundings(probeAt(uvw), beyondProbes(uvw.xy), 1, 1);
  if (around.beyond > 0.0) around.shelter = shelterInWoods(point, isCrown(texel));
  if (isCrown(texel)) {
    // A probe holds the mean light of its square, and the leaves stand in the thickest and darkest part of that.
    float density = meanExtinction(extinctionAt(canopyCellAt(point).xyz));
    around.nearShelter = 1.0 / (1.0 + (0.33 + 0.15 * scene.grid.spacing) * density);
  } else if (texel.surface == kSurfaceBark) {
    // Trunks and logs are smeared over the cells round them, and would shade themselves.
    around.nearShelter = 1.0 + 0.045 * scene.grid.spacing * woodedShareAt(point.xz);
  }
  return around;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  vec3 position = positionAt(pixel, depth);
  vec3 toViewer = -normalize(position);
  Texel texel = texelSeenAt(pixel, toViewer);
  position += standInLift(texel);
  SurfacePoint point = texel.point;

  Surroundings around = surroundingsOf(texel, position, toViewer);

  vec4 found = texelFetch(occlusions, pixel, 0);
  float open = smoothOcclusion(pixel, depth, found.r);
  vec3 bent = normalize(point.normal + unpackDirection(found.ba) - texel.facing);
  vec3 mirror = reflect(-toViewer, point.normal);
  vec3 shade = withBounces(open, point.albedo + transmittedShare(point.albedo, point.translucency));
  vec3 light = scatterAmbient(point, toViewer, radianceAbout(around, bent, kCosineLobe) * shade, radianceAbout(around, -point.normal, kCosineLobe) * shade,
                              radianceMirrored(around, mirror, point.roughness) * specularOcclusion(open, dot(mirror, bent), point.roughness));
  vec3 bounce = vec3(0);
  if (around.beyond < 1.0) bounce += nearBounce(pixel, position, point, texel.surface == kSurfaceBark) * (1.0 - around.beyond);
  if (around.beyond > 0.0) bounce += bounceInWoods(position, point, pixelNoise(pixel)) * around.beyond;
  bounce += bounceFromFalls(position, point.normal, whitePixelNoise(pixel));
  imageStore(bouncedLight, pixel, vec4(bounce * scene.bounceEnergy * scene.ambientEnergy, 1));
  imageStore(softLight, pixel, nearestHalf(vec4(light * (texel.occlusion * scene.ambientEnergy), 1)));
}
