#version 460
// Shows one part of the lighting in place of the whole.
#include "render/frame.glsl"
#include "render/resolve/read_gbuffer.glsl"
#include "render/shadow/shadow.glsl"
#include "render/light/soft_light.glsl"
#include "render/probes/probes.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// `DebugView`'s values.
const uint kIndirect = 6;
const uint kProbes = 7;
const uint kAo = 8;
layout(constant_id = 0) const uint kView = kIndirect;

uniform sampler2D sunShares;
uniform sampler2D occlusions;
layout(rgba16f) writeonly uniform image2D lit;

const vec3 kShadowColours[] = {{1, 0.1, 0.1}, {1, 0.8, 0}, {0, 0.7, 0.1}, {0.1, 0.3, 1}, {0.6, 0.1, 0.8}, {0.1, 0.7, 0.8}, {0.5, 0.5, 0.5}, {1, 1, 1}};

// Draws a grey ball on each probe near the camera, or a red one on a probe that stands inside something.
vec3 withProbes(vec3 behind, vec3 direction, float range) {
  const float kAlbedo = 0.3;
  float radius = 0.06 * scene.grid.spacing;
  float stride = 0.15 * scene.grid.spacing;
  for (float along = stride; along < min(range, 80.0 * stride); along += stride) {
    ivec3 index = ivec3(floor(probeUvw(CAMERA.origin + direction * along) * vec3(probeCounts())));
    if (index != clamp(index, ivec3(0), probeCounts() - 1)) continue;
    vec3 centre = probePoint(uvwOfProbe(index)) - CAMERA.origin;
    vec3 miss = direction * dot(centre, direction) - centre;
    float inside = radius * radius - dot(miss, miss);
    float met = dot(centre, direction) - sqrt(max(inside, 0.0));
    if (inside <= 0.0 || met < radius || met > range) continue;
    Probe probe = probeAt(uvwOfProbe(index));
    return probe.validity < 0.5 ? vec3(1, 0, 0) / frame.lens.exposure : kAlbedo * radianceAbout(probe, (direction * met - centre) / radius);
  }
  return behind;
}

vec3 shown(ivec2 pixel) {
  float depth = depthAt(pixel);
  vec3 position = positionAt(pixel, max(depth, CAMERA.near / kSkyRange));
  vec3 toViewer = -normalize(position);
  vec3 soft = depth == 0.0 ? vec3(0) : softLightAt(pixel, texelSeenAt(pixel, toViewer), toViewer);
  if (kView == kProbes) return withProbes(soft, -toViewer, length(position));
  if (kView == kIndirect || depth == 0.0) return soft;
  if (kView == kAo) return texelFetch(occlusions, pixel, 0).rrr;
  return kShadowColours[findShadow(position, otherPixelNoise(pixel)).view - 1] * (0.25 + 0.75 * texelFetch(sunShares, pixel, 0).r);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (!isOffPicture(pixel)) imageStore(lit, pixel, nearestHalf(vec4(shown(pixel) * kRadianceScale, 1)));
}
