#version 460
// Sums each probe's rays into its harmonics.
#include "render/probes/step.glsl"
#include "render/probes/march.glsl"

layout(std430) readonly buffer Rays { uvec2 rays[]; };
layout(rgba16f) uniform image3D rawProbes;

float sunInCover(ivec3 index) {
  const float kCoverHeight = 1.2;
  const int kRays = 8;
  float sum = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    March m = startMarch(rayOrigin(index, ray), daylight.toSun, (float(ray) + 0.5) / float(kRays));
    if (m.above > kCoverHeight) return 1.0;
    float share = sunThroughCanopy(m, (kCoverHeight - m.above) / max(daylight.toSun.y, 0.1));
    // The ground's own shadows are in every cascade.
    sum += m.above < 0.0 ? 1.0 : share;
  }
  return sum / float(kRays);
}

void main() {
  ivec3 index = thisProbe();
  Probe probe = kNoLight;
  int inside = 0;
  for (int ray = 0; ray < probeStep.rays; ++ray) {
    uvec2 halves = rays[rayIndex(ray)];
    vec4 light = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)) / float(probeStep.rays);
    inside += int(light.a < 0.0);
    vec3 direction = rayDirection(index, ray);
    probe.mean += light.rgb;
    probe.linear += outerProduct(light.rgb, direction);
    probe.crossed += crossTerms(direction) * luminance(light.rgb);
    probe.zonal += zonalTerm(direction) * luminance(light.rgb);
    probe.sky += vec4(direction, 1) * max(light.a, 0.0);
  }
  if (probeStep.rays > 0) {
    // A ray that began inside something says nothing of the light, and must not count as darkness.
    float gain = float(probeStep.rays) / float(max(probeStep.rays - inside, 1));
    probe.mean *= gain;
    probe.linear *= gain;
    probe.crossed *= gain;
    probe.zonal *= gain;
    probe.sky *= gain;
    probe.validity = float(4 * inside <= probeStep.rays);
    probe.sunInCover = sunInCover(index);
  }
  Slabs slabs = packProbe(probe);
  for (int i = 0; i < kProbeSlabs; ++i) {
    ivec3 texel = index + ivec3(0, 0, i * scene.grid.layers);
    imageStore(rawProbes, texel, nearestHalf(probeStep.kept > 0.0 ? mix(slabs[i], imageLoad(rawProbes, texel), probeStep.kept) : slabs[i]));
  }
}
