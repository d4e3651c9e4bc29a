// The soft light at a point: from the sky, and from all that the sun and the sky light.
#include "render/scene/ground.glsl"

uniform sampler3D probes;
// The ground's height across the grid.
uniform sampler2D gridGround;

struct Probe {
  // The coefficients of `harmonics.h`: to the first order in colour, and the second's for luminance alone.
  vec3 mean;
  mat3 linear;
  vec4 crossed;
  float zonal;
  // The share of the sky that shows, to the first order: the linear coefficients, and then the mean.
  vec4 sky;
  // The share of the sun that the ground cover lets down to here.
  float sunInCover;
  // 0 for a probe that stands inside something.
  float validity;
};

#define Slabs vec4[kProbeSlabs]

Slabs packProbe(Probe p) {
  return Slabs(vec4(p.mean, p.sunInCover), vec4(p.linear[0], p.sky.x), vec4(p.linear[1], p.sky.y),
               vec4(p.linear[2], p.sky.z), p.crossed, vec4(p.zonal, p.sky.w, 0, p.validity));
}

Probe unpackProbe(Slabs s) {
  return Probe(s[0].rgb, mat3(s[1].rgb, s[2].rgb, s[3].rgb), s[4], s[5].x, vec4(s[1].a, s[2].a, s[3].a, s[5].y), s[0].a, s[5].a);
}

float gridGroundAt(vec2 uv) { return sampleToEdges(gridGround, uv).r; }

ivec3 probeCounts() { return ivec3(scene.grid.tiles * kTileColumns, scene.grid.layers); }

// Places in the grid are in 0..1: along x, along z, and upwards.
vec3 probeUvw(vec3 point) {
  vec2 uv = gridUv(scene.grid, point.xz);
  return vec3(uv, probeLevel(scene.grid, point.y, gridGroundAt(uv)));
}

// The ground's coarse levels stray from its true height, so where the probes follow it, its own height is left out. The
// ground that shows lies in the gaps of its cover, or on a path too narrow for the probes, and has the light of a
// little higher up.
vec3 probeUvw(vec3 point, uint surface) {
  vec3 uvw = probeUvw(point);
  if (surface != kSurfaceGround || scene.grid.boxHeight != 0.0) return uvw;
  float cleared = clamp(0.15 - sampleToEdges(groundSites, groundUv(point.xz)).w, 0.0, 0.6);
  return vec3(uvw.xy, probeLevel(scene.grid, 0.07 * scene.grid.spacing + 0.8 * cleared, 0));
}

vec3 probePoint(vec3 uvw) {
  vec2 place = gridPlace(scene.grid, uvw.xy);
  return vec3(place.x, probeHeightAt(scene.grid, uvw.z, gridGroundAt(uvw.xy)), place.y);
}

vec3 uvwOfProbe(ivec3 index) { return (vec3(index) + 0.5) / vec3(probeCounts()); }

vec4 slabAt(vec3 uvw, int slab) {
  float halfLayer = 0.5 / float(scene.grid.layers);
  return textureLod(probes, vec3(uvw.xy, (clamp(uvw.z, halfLayer, 1.0 - halfLayer) + float(slab)) / float(kProbeSlabs)), 0);
}

Probe probeAt(vec3 uvw) {
  return unpackProbe(Slabs(slabAt(uvw, 0), slabAt(uvw, 1), slabAt(uvw, 2), slabAt(uvw, 3), slabAt(uvw, 4), slabAt(uvw, 5)));
}

// 0 within the grid, and 1 outside it.
float beyondGrid(vec2 uv) {
  vec2 columns = min(uv, 1.0 - uv) * vec2(probeCounts().xy);
  return 1.0 - smoothstep(0.0, kFadingColumns, min(columns.x, columns.y));
}

// The same for a frame. Where the probes follow the camera, their edge goes smoothly with it.
float beyondProbes(vec2 uv) {
  if (scene.grid.trustedRange == 0.0) return beyondGrid(uv);
  return max(beyondGrid(uv), smoothstep(0.55, 1.0, distance(gridPlace(scene.grid, uv), CAMERA.origin.xz) / scene.grid.trustedRange));
}

// As for `Harmonics`. They can overshoot below zero, hence the floor.
vec3 radianceAbout(Probe probe, vec3 normal, vec2 sharpness) {
  float second = dot(probe.crossed, crossWeights(normal)) + probe.zonal * zonalWeight(normal);
  vec3 even = probe.mean * (1.0 + sharpness.y * second / max(luminance(probe.mean), 1e-9));
  return max(even + probe.linear * linearWeights(normal) * sharpness.x, 0.03 * probe.mean);
}

vec3 radianceAbout(Probe probe, vec3 normal) { return radianceAbout(probe, normal, kCosineLobe); }

float skyShareAbout(Probe probe, vec3 normal) { return clamp(probe.sky.w + dot(probe.sky.xyz, linearWeights(normal)), 0.0, 1.0); }
