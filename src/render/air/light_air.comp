#version 460
// Lights one point in each cell of the air, and blends it with what the last frames found there.
#include "render/frame.glsl"
#include "render/air/slices.glsl"
#include "render/scene/ground.glsl"
#include "render/shadow/shadow.glsl"
#include "render/probes/probes.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// The radiance scattered in each kilometre, and the mist's optical depth in the same. A metre's would underflow.
uniform sampler3D pastAir;
layout(rgba16f) writeonly uniform image3D litAir;

vec4 lightAt(vec3 direction, float range, float noise) {
  vec3 point = CAMERA.origin + direction * range;
  vec2 uv = gridUv(scene.grid, point.xz);
  float ground = gridGroundAt(uv);
  vec3 ambient = slabAt(vec3(uv, probeLevel(scene.grid, point.y, ground)), 0).rgb;
  if (beyondProbes(uv) > 0.0) ambient = mix(ambient, daylight.open.mean * lightBelowCrowns(point), beyondProbes(uv));
  ambient *= scene.ambientEnergy;
  vec3 sun = daylight.sunIrradiance * sunAtOneTap(findShadow(direction * range, noise));
  float cosine = dot(direction, daylight.toSun);
  float shade = sampleToEdges(groundSites, groundUv(shelterOf(point, point.y - ground, daylight.toSun))).x;
  float mist = mistDensityAt(scene.air, frame.wind, point, point.y - ground, range, shade);
  vec3 light = hazeDensityAt(scene.air, point.y) * kHazeColour * hazeLight(cosine, sun, ambient) +
               mist * mistLight(scene.air, cosine, sun, ambient);
  return min(1000.0 * vec4(light, mist), kMostHalf);
}

void main() {
  ivec3 cell = ivec3(gl_GlobalInvocationID);
  vec3 size = vec3(imageSize(litAir));
  if (any(greaterThanEqual(cell, ivec3(size)))) return;
  // Neighbours sample at different depths, which makes fine noise of what would be bands.
  vec2 across = fract(0.5 + kR2Step * float(frame.noiseIndex));
  vec4 light = lightAt(directionAt((vec2(cell.xy) + across) / size.xy), rangeOfSlice(float(cell.z) + pixelNoise(cell.xy)),
                       otherPixelNoise(cell.xy));

  vec3 middle = directionAt((vec2(cell.xy) + 0.5) / size.xy) * rangeOfSlice(float(cell.z) + 0.5);
  vec3 before = middle + (CAMERA.origin - frame.previousCamera.origin);
  vec4 clip = frame.previousCamera.toClip * vec4(before, 1);
  vec3 uvw = vec3((pixelOf(clip, CAMERA.size) - frame.previousCamera.jitter) / CAMERA.size, sliceAt(length(before)) / size.z);
  float kept = min(scene.mistReprojection, 1.0 - frame.blend);
  if (kept > 0.0 && clip.w > 0.0 && uvw == clamp(uvw, 0.0, 1.0)) light = mix(light, textureLod(pastAir, uvw, 0), kept);
  imageStore(litAir, cell, nearestHalf(light));
}
