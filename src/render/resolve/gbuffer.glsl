// What the resolve pass leaves for each pixel, and how it is packed.
#include "core/shading/material.h"

struct Texel {
  SurfacePoint point;
  // The triangle's own normal, on the viewer's side.
  vec3 facing;
  float occlusion;
  uint surface;
  uint level;
  // Above 0. It is kept as the length of the normal.
  float sunShare;
};

struct PackedTexel {
  vec4 albedo;
  vec4 normal;
  vec4 traits;
};

// A coarse level may let through more than a leaf does, to make up for the gaps that it has lost.
const float kMostTranslucency = 3;

// The octahedral mapping (Cigolle et al. 2014), folded about y.
vec2 foldOctahedron(vec2 p) { return (1.0 - abs(p.yx)) * (step(0.0, p) * 2.0 - 1.0); }

vec2 packDirection(vec3 direction) {
  vec3 n = direction / dot(abs(direction), vec3(1));
  return (n.y < 0.0 ? foldOctahedron(n.xz) : n.xz) * 0.5 + 0.5;
}

vec3 unpackDirection(vec2 stored) {
  vec2 p = stored * 2.0 - 1.0;
  float y = 1.0 - abs(p.x) - abs(p.y);
  if (y < 0.0) p = foldOctahedron(p);
  return normalize(vec3(p.x, y, p.y));
}

// A depth's last bit tells whether the surface is thin, so that a pass which searches the depths need read no more.
float markedDepth(uint bits, bool thin) { return uintBitsToFloat((bits & ~1u) | uint(thin)); }
bool isThinAt(float depth) { return (floatBitsToUint(depth) & 1u) != 0; }

bool isCrown(Texel texel) { return texel.surface == kSurfaceLeaf || texel.surface == kSurfaceImpostor; }

// From a stand-in's ground to the height of the blades that it stands for.
vec3 standInLift(Texel texel) { return vec3(0, texel.level == kStandInLevel ? 0.15 : 0.0, 0); }

PackedTexel packTexel(Texel texel) {
  return PackedTexel(vec4(sqrt(texel.point.albedo), texel.occlusion),
                     vec4(texel.point.normal * texel.sunShare, texel.point.roughness),
                     vec4(packDirection(texel.facing), texel.point.translucency / kMostTranslucency,
                          float(texel.surface * 16 + texel.level) / 255.0));
}

Texel unpackTexel(PackedTexel stored) {
  uint tags = uint(stored.traits.w * 255.0 + 0.5);
  float sunShare = max(length(stored.normal.xyz), 1e-6);
  SurfacePoint point = SurfacePoint(stored.albedo.rgb * stored.albedo.rgb, stored.normal.xyz / sunShare, stored.normal.w,
                                    stored.traits.z * kMostTranslucency);
  return Texel(point, unpackDirection(stored.traits.xy), stored.albedo.a, tags / 16, tags % 16, sunShare);
}
