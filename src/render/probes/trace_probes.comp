#version 460
// Gathers each probe's light by marching rays through the lit canopy to the ground or the sky.
#include "render/frame.glsl"
#include "render/probes/volume.glsl"
#include "render/light/sky.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const int kRays = 64;

uniform sampler3D canopyGlow;
uniform sampler2D groundGlow;
layout(rgba16f) writeonly uniform image3D probeMeans;
layout(rgba16f) writeonly uniform image3D probesX;
layout(rgba16f) writeonly uniform image3D probesY;
layout(rgba16f) writeonly uniform image3D probesZ;

vec3 radianceAlong(vec3 point, vec3 direction) {
  vec3 radiance = vec3(0);
  float through = 1;
  float stride = 1;
  vec3 uvw;
  for (int i = 0; i < 20 && through > 0.004; ++i, stride *= 1.16) {
    uvw = canopyUvw(point + direction * (0.5 * stride));
    if (uvw.z < 0.0 || (uvw.z > 1.0 && direction.y > 0.0)) break;
    vec4 glow = uvw.z > 1.0 ? vec4(0) : textureLod(canopyGlow, uvw, 0);
    float stopped = 1.0 - exp(-glow.a * stride);
    radiance += glow.rgb * (through * stopped / max(glow.a, 1e-6));
    through *= 1.0 - stopped;
    point += direction * stride;
  }
  bool grounded = uvw.z < 0.0 || direction.y < 0.0;
  return radiance + through * (grounded ? textureLod(groundGlow, uvw.xy, 0).rgb : skyRadiance(direction));
}

void main() {
  ivec3 probe = ivec3(gl_GlobalInvocationID);
  ivec3 size = imageSize(probeMeans);
  if (any(greaterThanEqual(probe, size))) return;
  vec3 point = probePoint((vec3(probe) + 0.5) / vec3(size));

  vec3 mean = vec3(0);
  mat3 moments = mat3(0);
  for (int i = 0; i < kRays; ++i) {
    // A Fibonacci spiral covers the sphere evenly.
    float y = 1.0 - (2.0 * float(i) + 1.0) / float(kRays);
    float angle = 2.39996 * float(i);
    vec3 direction = vec3(cos(angle), 0, sin(angle)) * sqrt(1.0 - y * y) + vec3(0, y, 0);
    vec3 radiance = radianceAlong(point, direction) / float(kRays);
    mean += radiance;
    moments += outerProduct(radiance, direction);
  }
  imageStore(probeMeans, probe, vec4(mean, 0));
  imageStore(probesX, probe, vec4(moments[0], 0));
  imageStore(probesY, probe, vec4(moments[1], 0));
  imageStore(probesZ, probe, vec4(moments[2], 0));
}
