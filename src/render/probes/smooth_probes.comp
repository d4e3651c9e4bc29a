#version 460
// Blurs each probe with those beside it that it can see, and fills one that stands inside something from the sound ones
// round it. The columns just beyond a tile are done again too, since their neighbours are new.
#include "render/probes/step.glsl"

uniform sampler3D rawProbes;
layout(rgba16f) writeonly uniform image3D smoothProbes;

vec4 rawSlab(ivec3 index, int slab) { return texelFetch(rawProbes, index + ivec3(0, 0, slab * scene.grid.layers), 0); }
float validityOf(ivec3 index) { return rawSlab(index, kProbeSlabs - 1).a; }

bool isProbe(ivec3 index) { return index == clamp(index, ivec3(0), probeCounts() - 1); }

void main() {
  ivec3 index = thisProbe() - ivec3(1, 1, 0);
  if (any(greaterThan(gl_GlobalInvocationID.xy, uvec2(kTileColumns + 1))) || !isProbe(index)) return;
  float validity = validityOf(index);
  vec3 point = probePoint(uvwOfProbe(index));

  Slabs sum = packProbe(kNoLight);
  float total = 1e-12;
  for (int i = validity > 0.0 ? 9 : 0; i < (validity > 0.0 ? 18 : 27); ++i) {
    ivec3 offset = ivec3(i % 3, i / 3 % 3, i / 9) - 1;
    ivec3 other = index + offset;
    if (!isProbe(other) || validityOf(other) == 0.0) continue;
    if (validity > 0.0 && propsPart(point, probePoint(uvwOfProbe(other)))) continue;
    float weight = pow(0.2, dot(vec3(offset), vec3(offset)));
    for (int slab = 0; slab < kProbeSlabs; ++slab) sum[slab] += rawSlab(other, slab) * weight;
    total += weight;
  }
  sum[kProbeSlabs - 1].a = validity * total;
  for (int i = 0; i < kProbeSlabs; ++i) {
    imageStore(smoothProbes, index + ivec3(0, 0, i * scene.grid.layers), nearestHalf(sum[i] / total));
  }
}
