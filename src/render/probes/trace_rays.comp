#version 460
// Finds the light along each ray of each probe.
#include "render/probes/step.glsl"
#include "render/probes/march.glsl"
#include "render/sky/sky.glsl"

uniform sampler3D canopyGlow;
uniform sampler2D groundGlow;
// Half floats: the radiance, and the share of it that is open sky. That is negative for a ray that began inside something.
layout(std430) writeonly buffer Rays { uvec2 rays[]; };

const vec4 kInside = vec4(0, 0, 0, -1);

vec4 lightOfProp(PropTriangle triangle, vec3 point, vec3 direction) {
  vec3 normal = normalize(cross(triangle.first, triangle.second));
  if (dot(normal, direction) > 0.0) return kInside;
  float cosine = dot(normal, daylight.toSun);
  vec3 sun = cosine > 0.0 ? daylight.sunIrradiance * (sunAt(point + normal * 0.01) * cosine / kPi) : vec3(0);
  Probe probe = probeAt(probeUvw(point + normal * (0.5 * scene.grid.spacing)));
  return vec4(triangle.albedo * (sun + radianceAbout(probe, normal)), 0);
}

vec4 lightAlong(vec3 origin, vec3 direction, float jitter) {
  March m = startMarch(origin, direction, jitter);
  if (m.above < 0.0) return kInside;
  PropHit prop = traceProps(origin, direction, 1e6);
  vec3 gathered = vec3(0);
  float through = 1;
  while (advance(m, prop.range)) {
    vec2 extinction = extinctionAt(m.uvw);
    if (meanExtinction(extinction) < 1e-4) continue;
    float stopped = through * (1.0 - exp(-extinctionAlong(extinction, direction) * m.stride));
    vec4 glow = textureLod(canopyGlow, m.uvw, 0) / meanExtinction(extinction);
    float near = nearBounceShare(sampledRange(m));
    if (near > 0.0) glow.rgb = max(glow.rgb - sunlitCanopy(m.uvw, extinction) * (glow.a * near), 0.0);
    gathered += glow.rgb * stopped;
    through -= stopped;
    if (through < 0.002) return vec4(gathered, 0);
  }
  vec4 beyond = vec4(radianceAbout(daylight.open, vec3(0, -1, 0)), 0);
  vec2 end = abs(gridPlace(scene.grid, m.uvw.xy));
  if (scene.landReach == 0.0 && max(end.x, end.y) > 0.5 * scene.groundSize && direction.y < 0.0 && prop.triangle < 0) {
    // With no land round it, the ground's square floats in the sky.
    beyond.rgb = skyRadiance(direction);
  } else if (m.above < 0.0) {
    vec4 glow = textureLod(groundGlow, m.uvw.xy, 0);
    float near = nearBounceShare(sampledRange(m));
    beyond = vec4(near > 0.0 ? max(glow.rgb - sunlitGround(m.uvw.xy) * (glow.a * near), 0.0) : glow.rgb, 0);
  } else if (prop.triangle >= 0) {
    beyond = lightOfProp(propTriangles[prop.triangle], origin + direction * prop.range, direction);
  } else if (direction.y > 0.0 && !meetsLand(m)) {
    beyond = vec4(softSkyRadiance(direction), 1);
  }
  return beyond.a < 0.0 ? beyond : vec4(gathered, 0) + through * beyond;
}

void main() {
  ivec3 probe = thisProbe();
  int ray = int(gl_GlobalInvocationID.z) / (kStepTiles * scene.grid.layers);
  vec4 light = lightAlong(rayOrigin(probe, ray), rayDirection(probe, ray), fract(probeNoise(probe).x + 0.4142136 * float(ray)));
  light = min(light, kMostHalf);
  rays[rayIndex(ray)] = uvec2(packHalf2x16(light.rg), packHalf2x16(light.ba));
}
