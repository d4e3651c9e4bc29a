#version 460
// Lays the water over the lit picture, and looks at both through the spray and the air. From here on, the depths are the
// water's.
#include "render/frame.glsl"
#include "render/shadow/shadow.glsl"
#include "render/probes/probes.glsl"
#include "render/air/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kVolumetric = true;
layout(constant_id = 1) const bool kHasWater = false;

uniform sampler2D waterLight;
uniform sampler2D waterDepths;
layout(r32f) uniform image2D depths;
layout(rgba16f) uniform image2D motions;
layout(rgba16f) uniform image2D lit;

// What the sprays add, and the share that they let through.
vec4 sprayAlong(vec3 direction, float range, float noise) {
  const int kSteps = 6;
  vec4 sum = vec4(0, 0, 0, 1);
  for (uint i = 0; i < scene.sprayCount; ++i) {
    vec2 span = min(spraySpan(scene.sprays[i], CAMERA.origin, direction), range);
    if (span.x >= span.y) continue;
    vec3 ambient = slabAt(probeUvw(CAMERA.origin + direction * (0.5 * (span.x + span.y))), 0).rgb * scene.ambientEnergy;
    for (int k = 0; k < kSteps; ++k) {
      vec3 point = direction * mix(span.x, span.y, (float(k) + noise) / float(kSteps));
      float stopped = sum.a * (1.0 - exp(-sprayDensity(scene.sprays[i], CAMERA.origin + point, frame.time) * (span.y - span.x) / float(kSteps)));
      float sun = sunAtOneTap(findShadow(point, noise)) * sprayPhase(dot(direction, daylight.toSun));
      sum += vec4(ambient + daylight.sunIrradiance * sun, -1) * stopped;
    }
  }
  return sum;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  float depth = kHasWater ? texelFetch(waterDepths, pixel, 0).r : 0.0;
  vec3 radiance;
  if (depth > 0.0) {
    radiance = texelFetch(waterLight, pixel, 0).rgb / kRadianceScale;
    imageStore(depths, pixel, vec4(depth));
  } else {
    radiance = imageLoad(lit, pixel).rgb / kRadianceScale;
    depth = imageLoad(depths, pixel).r;
  }
  vec3 ray = rayThrough(pixel);
  float range = depth == 0.0 ? kSkyRange : length(ray) * CAMERA.near / depth;
  if (kHasWater) {
    vec4 spray = sprayAlong(normalize(ray), range, pixelNoise(pixel));
    radiance = radiance * spray.a + spray.rgb;
    if (spray.a < 0.98) imageStore(motions, pixel, imageLoad(motions, pixel) + vec4(0, 0, 1.0 - spray.a, 0));
  }
  radiance = throughAir(radiance, pixel, normalize(ray), range, kVolumetric);
  imageStore(lit, pixel, nearestHalf(vec4(min(radiance * kRadianceScale, kMostHalf), 1)));
}
