// What bark has beyond its maps.
#ifndef SYLVA_SHADING_BARK_H
#define SYLVA_SHADING_BARK_H

#include "world/shading/maps.h"
#include "world/shading/noise.h"

BEGIN_SHARED

/// The normals again at a finer scale, to add to themselves (the UDN blend).
SHARED vec2 barkDetail(MapSource source, uint layer, Footprint at, float scale) {
  at.uv *= scale;
  at.slopes *= scale;
  return sampleTilt(source, layer, at) * 0.4F;
}

/// No two metres of a trunk are alike. Rain leaves dark streaks, lichen takes the ridges in pale patches, and the foot
/// is damp. `place` is as for `withMoss`.
SHARED vec3 weatheredBark(Maps maps, float amount, vec3 tint, vec3 place) {
  float streaks = 0.6F * valueNoise(place * vec3(7.0F, 0.55F, 7.0F)) + 0.4F * valueNoise(place * 1.1F);
  float lichen = 0.5F * valueNoise(place * vec3(2.3F, 1.4F, 2.3F)) + 0.3F * valueNoise(place * 11.0F) +
                 0.2F * valueNoise(place * 37.0F) + 0.16F * maps.height;
  float dry = smoothstep(0.1F, 1.5F, place.y + 1.2F * (streaks - 0.5F));
  vec3 albedo = mix(maps.albedo, vec3(0.24F, 0.27F, 0.2F) / max(tint, 0.1F), 0.7F * smoothstep(0.66F, 0.74F, lichen));
  albedo *= mix(0.62F, 1.25F, smoothstep(0.25F, 0.75F, streaks)) * mix(0.55F, 1.0F, dry);
  return mix(maps.albedo, albedo, min(5.0F * amount, 1.0F));
}

/// Moss takes what faces up, and the trunk's foot, in patches. It fills the furrows first. `place` is in the world, but
/// for its y, which is from the tree's foot.
SHARED Maps withMoss(Maps maps, float amount, vec3 tint, vec3 normal, vec3 place) {
  const float kFootHeight = 1.6F;
  vec2 across = vec2(place.x, place.z) + place.y * vec2(0.6F, -0.45F);
  vec2 up = vec2(place.x - place.z, place.y);
  float patches = 0.45F * valueNoise(across * 1.7F) + 0.35F * valueNoise(up * 6.0F) +
                  0.2F * valueNoise(up * 23.0F + across * 11.0F);
  float welcome = max(normal.y, 0.9F * (1.0F - place.y / kFootHeight));
  float moss = smoothstep(-0.07F, 0.1F, 0.6F * welcome + 0.9F * patches - 0.25F * maps.height - 1.15F + 0.9F * amount);
  maps.albedo = weatheredBark(maps, amount, tint, place);
  if (moss == 0.0F) return maps;

  float tufts = valueNoise(up * 140.0F + across * 70.0F);
  vec3 colour = mix(vec3(0.028F, 0.05F, 0.01F), vec3(0.085F, 0.115F, 0.018F), 0.5F * tufts + 0.5F * maps.height);
  maps.albedo = mix(maps.albedo, colour / max(tint, 0.1F), moss);
  maps.tilt *= 1.0F - 0.55F * moss;
  maps.roughness = mix(maps.roughness, 1.0F, moss);
  maps.occlusion = mix(maps.occlusion, 1.0F, 0.4F * moss);
  return maps;
}

END_SHARED

#endif
