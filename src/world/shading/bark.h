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
