// The ground's material: its layers meet along their own relief, and no tile shows.
#ifndef SYLVA_SHADING_GROUND_H
#define SYLVA_SHADING_GROUND_H

#include "world/shading/maps.h"
#include "world/shading/noise.h"

BEGIN_SHARED

/// Between the distant trees stands more wood than can be drawn.
CONSTANT vec3 kDistantWood = vec3(0.02F, 0.032F, 0.014F);

/// 0 within the ground's square, and 1 well beyond it.
SHARED float beyondGround(vec2 place, float size) {
  return smoothstep(0.0F, 24.0F, max(abs(place.x), abs(place.y)) - 0.5F * size);
}

/// `weights` are the first four layers', and the fifth has the rest.
SHARED float layerShare(vec4 weights, uint layer) {
  return layer < 4U ? weights[int(layer)] : max(1.0F - weights.x - weights.y - weights.z - weights.w, 0.0F);
}

SHARED Maps plainMaps(vec3 albedo) {
  Maps maps = {albedo, 0.5F, vec2(0), 1.0F, 1.0F, 0.0F};
  return maps;
}

/// The blended maps at a `place` of world (x, z). Their tilt is along x and z.
SHARED Maps groundMaps(MapSource source, vec4 weights, Footprint place, float beyond) {
  Maps sum = {kDistantWood * 1e-12F, 0.0F, vec2(0), 1e-12F, 1e-12F, 0.0F};
  float total = 1e-12F;
  // Patches of a second copy, turned and resized, break up the repeat.
  float second = smoothstep(0.35F, 0.65F, valueNoise(place.uv * 0.45F));
  for (uint i = 0; i < 2U * kGroundLayers && beyond < 1.0F; ++i) {
    bool turned = i % 2U == 1U;
    float share = layerShare(weights, i / 2U) * min(2.0F * (turned ? second : 1.0F - second), 1.0F);
    if (share < 0.02F) continue;
    GroundLayerLook look = groundLayer(source, i / 2U);
    mat2 turn = turned ? mat2(0.48F, 0.74F, -0.74F, 0.48F) : mat2(1.0F);
    Footprint at = {turn * place.uv / look.tileSize, turn * place.slopes / look.tileSize};
    Maps maps = look.layer == kNoLayer ? plainMaps(look.meanAlbedo) : sampleMaps(source, look.layer, at);
    // What stands high in a layer shows through where its share is small.
    float weight = pow5(share * (0.3F + maps.height));
    sum.albedo += maps.albedo * weight;
    sum.tilt += vec2(maps.tilt.x, -maps.tilt.y) * turn * weight;
    sum.occlusion += maps.occlusion * weight;
    sum.roughness += maps.roughness * weight;
    total += weight;
  }
  float mottle = 0.7F + 0.3F * valueNoise(place.uv * 0.11F) + 0.3F * valueNoise(place.uv * 0.7F + 31.0F);
  sum.albedo = mix(sum.albedo / total, kDistantWood, beyond) * mottle;
  sum.tilt /= total;
  sum.occlusion /= total;
  sum.roughness /= total;
  return sum;
}

SHARED vec3 tiltOnGround(vec3 normal, vec2 tilt) {
  vec3 east = normalize(vec3(normal.y + 1e-3F, -normal.x, 0));
  return tiltNormal(normal, east, cross(east, normal), tilt);
}

/// Where a place lies in `Ground::surround`, in 0..1. That map is finest in its middle.
SHARED vec2 surroundUv(vec2 place, float reach) { return 0.5F + 0.5F * place / sqrt(max(abs(place) * reach, 1e-6F)); }

END_SHARED

#endif
