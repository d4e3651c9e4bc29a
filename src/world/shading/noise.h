// Smooth noise in 0..1, with features one unit across.
#ifndef SYLVA_SHADING_NOISE_H
#define SYLVA_SHADING_NOISE_H

#include "core/shading/shared.h"

BEGIN_SHARED

SHARED float hashCell(ivec2 cell) {
  uint h = uint(cell.x) * 0x8da6b343U ^ uint(cell.y) * 0xd8163841U;
  h = (h ^ (h >> 15U)) * 0x846ca68bU;
  return float(h >> 8U) / 16777216.0F;
}

SHARED float valueNoise(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  vec2 f = smoothstep(0.0F, 1.0F, fract(p));
  return mix(mix(hashCell(cell), hashCell(cell + ivec2(1, 0)), f.x),
             mix(hashCell(cell + ivec2(0, 1)), hashCell(cell + 1), f.x), f.y);
}

/// The slope of `valueNoise`.
SHARED vec2 valueSlope(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  vec2 t = fract(p);
  vec2 f = smoothstep(0.0F, 1.0F, t);
  vec4 h = vec4(hashCell(cell), hashCell(cell + ivec2(1, 0)), hashCell(cell + ivec2(0, 1)), hashCell(cell + 1));
  return vec2(mix(h.y - h.x, h.w - h.z, f.y), mix(h.z - h.x, h.w - h.y, f.x)) * 6.0F * t * (1.0F - t);
}

SHARED float valueNoise(vec3 p) {
  vec2 below = vec2(p.x, p.z) + floor(p.y) * vec2(37.0F, 17.0F);
  return mix(valueNoise(below), valueNoise(below + vec2(37.0F, 17.0F)), smoothstep(0.0F, 1.0F, fract(p.y)));
}

END_SHARED

#endif
