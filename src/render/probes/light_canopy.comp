#version 460
// Lights the canopy volume and the ground with the sun and the probes as they stand.
#include "render/frame.glsl"
#include "render/probes/probes.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler3D canopy;
// The radiance given off in each metre, and the light stopped.
layout(rgba16f) writeonly uniform image3D canopyGlow;
layout(rgba16f) writeonly uniform image2D groundGlow;

vec3 sunlightAt(vec3 point) {
  float depth = 0;
  float stride = 1;
  for (int i = 0; i < 40; ++i, stride *= 1.06) {
    vec3 uvw = canopyUvw(point + scene.toSun * (0.5 * stride));
    if (uvw.z < 0.0) return vec3(0);
    if (uvw.z > 1.0) break;
    depth += textureLod(canopy, uvw, 0).a * stride;
    point += scene.toSun * stride;
  }
  return scene.sunIrradiance * exp(-depth);
}

vec3 groundRadiance(vec2 uv) {
  vec3 point = canopyPoint(vec3(uv, 0));
  vec3 normal = normalize(vec3(point.y - groundHeight(point.xz + vec2(1, 0)), 1, point.y - groundHeight(point.xz + vec2(0, 1))));
  float shares[kGroundLayers] = layerWeights(point.xz);
  vec3 albedo = vec3(0);
  for (uint i = 0; i < kGroundLayers; ++i) albedo += scene.groundLayers[i].meanAlbedo * shares[i];
  vec3 sun = sunlightAt(point + vec3(0, 0.3, 0)) * (max(dot(normal, scene.toSun), 0.0) / kPi);
  return albedo * (sun + radianceAbout(ambientAt(vec3(uv, 0)), normal));
}

void main() {
  ivec3 cell = ivec3(gl_GlobalInvocationID);
  ivec3 size = imageSize(canopyGlow);
  if (any(greaterThanEqual(cell, size))) return;
  vec3 uvw = (vec3(cell) + 0.5) / vec3(size);
  vec4 matter = texelFetch(canopy, cell, 0);
  if (matter.a > 0.0) matter.rgb *= sunlightAt(canopyPoint(uvw)) / (4.0 * kPi) + meanRadiance(uvw);
  imageStore(canopyGlow, cell, matter);
  if (cell.z == 0) imageStore(groundGlow, cell.xy, vec4(groundRadiance(uvw.xy), 1));
}
