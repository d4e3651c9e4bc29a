// A pixel's light, seen through the air: the cells hold the near part, and the haze beyond them is worked out here.
#include "render/air/slices.glsl"

uniform sampler3D summedAir;

vec3 throughAir(vec3 radiance, ivec2 pixel, vec3 direction, float range, bool hasCells) {
  float near = hasCells ? min(range, kFarAirLengths * scene.air.mistLength) : 0.0;
  vec3 throughNear = throughHaze(scene.air, CAMERA.origin.y, direction.y, near);
  if (range > near && scene.air.hazeDensity > 0.0) {
    vec3 throughFar = throughHaze(scene.air, CAMERA.origin.y + direction.y * near, direction.y, range - near);
    // One point of it tells whether a ridge shades it.
    float along = -log(1.0 - pixelNoise(pixel) * (1.0 - max(throughFar.g, 1e-4))) / hazeDensityAt(scene.air, CAMERA.origin.y);
    vec3 sun = daylight.sunIrradiance * sunInWorldsAir(direction * min(near + along, range));
    vec3 light = hazeLight(dot(direction, daylight.toSun), sun, daylight.open.mean * scene.ambientEnergy);
    radiance = mix(light, radiance, throughFar);
  }
  if (!hasCells) return radiance;

  vec2 uv = (vec2(pixel) + 0.5 - CAMERA.jitter) / CAMERA.size;
  float slice = sliceAt(near);
  vec4 air = mix(vec4(0, 0, 0, 1), textureLod(summedAir, vec3(uv, (slice - 0.5) / float(kAirSlices)), 0), min(slice, 1.0));
  if (range == kSkyRange && scene.air.skyAffect < 1.0) {
    vec4 mist = textureLod(summedAir, vec3(uv, (float(kNearAirSlices) - 0.5) / float(kAirSlices)), 0);
    air = mix(vec4((air.rgb - mist.rgb) / max(mist.a, 1e-3), 1), air, scene.air.skyAffect);
  }
  return radiance * throughNear * air.a + air.rgb;
}
