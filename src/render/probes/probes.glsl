// The soft light at a point, from the sky and from all that the sun and the sky light.
#include "render/probes/volume.glsl"

// The mean radiance, and the mean of the radiance times each axis of its direction.
uniform sampler3D probeMeans;
uniform sampler3D probesX;
uniform sampler3D probesY;
uniform sampler3D probesZ;

struct Ambient {
  vec3 mean;
  mat3 moments;
};

vec3 meanRadiance(vec3 canopy) { return textureLod(probeMeans, probeUvw(canopy), 0).rgb; }

Ambient ambientAt(vec3 canopy) {
  vec3 uvw = probeUvw(canopy);
  return Ambient(textureLod(probeMeans, uvw, 0).rgb,
                 mat3(textureLod(probesX, uvw, 0).rgb, textureLod(probesY, uvw, 0).rgb, textureLod(probesZ, uvw, 0).rgb));
}

// The cosine-weighted mean radiance about a normal. First-order harmonics overshoot below zero, hence the floor.
vec3 radianceAbout(Ambient ambient, vec3 normal) {
  return max(ambient.mean + 2.0 * (ambient.moments * normal), 0.15 * ambient.mean);
}
