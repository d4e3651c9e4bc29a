// How every surface answers light: a diffuse body that may also transmit, under a rough clear coat.
#ifndef SYLVA_SHADING_MATERIAL_H
#define SYLVA_SHADING_MATERIAL_H

#include "core/shading/shared.h"

BEGIN_SHARED

struct SurfacePoint {
  vec3 albedo;
  /// On the viewer's side.
  vec3 normal;
  float roughness;
  /// 1 on a leaf, 0 on what is opaque.
  float translucency;
};

/// The share of light that comes out of the far side: about as much as is reflected, and yellower.
SHARED vec3 transmittedShare(vec3 albedo, float translucency) {
  return min(albedo * vec3(1.35F, 1.25F, 0.5F) * translucency, vec3(1.0F) - albedo);
}

/// Keeps a normal from turning away from the eye that sees it. A card stands for leaves that tilt every way, and from
/// its side those that show are the ones that face the viewer, so it never glints as one sheet.
SHARED vec3 facingViewer(SurfacePoint surface, vec3 toViewer, bool isCard) {
  float least = isCard && surface.translucency > 0.005F ? 0.6F : 0.1F;
  return normalize(surface.normal + toViewer * max(least - dot(surface.normal, toViewer), 0.0F));
}

/// What a leaf takes of its vertices' baked occlusion. The probes know the rest of the crown's shade.
SHARED float crownOcclusion(float baked) { return sqrt(baked); }

/// Blends `Material::sunShares` for one view.
SHARED float sunShareSeen(vec3 shares, vec3 toViewer, vec3 toSun) {
  float level = sqrt((1.0F - toViewer.y * toViewer.y) * (1.0F - toSun.y * toSun.y) + 0.01F);
  float sunsSide = clamp(0.5F + 0.7F * (toViewer.x * toSun.x + toViewer.z * toSun.z) / level, 0.0F, 1.0F);
  return mix(mix(shares.y, shares.x, sunsSide), shares.z, clamp((toViewer.y - 0.2F) / 0.65F, 0.0F, 1.0F));
}

SHARED float pow5(float x) { return x * x * x * x * x; }

/// The share that the coat reflects of light from one direction: a least-squares fit to the integral of `coat`, within
/// 0.02 for a roughness of 0.3 or more.
SHARED float coatAlbedo(float cosine, float roughness) {
  float gloss = 1.0F - roughness;
  float slant = 1.0F - cosine;
  float grazing = gloss * gloss * slant * slant * slant * (0.24F + gloss * slant * slant * (2.22F * gloss - 0.73F));
  return 0.018F + 0.03F * gloss + grazing;
}

/// GGX (Walter et al. 2007) with height-correlated masking (Heitz 2014) and Schlick's Fresnel term, for an index
/// of 1.5. What is rough at a glance is hairs, crumbs and pits, which hide their own glint, so it gains less there.
SHARED float coat(SurfacePoint surface, vec3 toViewer, vec3 toLight) {
  float alpha = max(surface.roughness * surface.roughness, 0.02F);
  float a2 = alpha * alpha;
  vec3 halfway = normalize(toViewer + toLight);
  float nh = dot(surface.normal, halfway);
  float nl = dot(surface.normal, toLight);
  float nv = max(dot(surface.normal, toViewer), 0.001F);
  float spread = nh * nh * (a2 - 1.0F) + 1.0F;
  float masking = 0.5F / (nl * sqrt(nv * nv * (1.0F - a2) + a2) + nv * sqrt(nl * nl * (1.0F - a2) + a2));
  float gloss = 1.0F - surface.roughness;
  float fresnel = 0.04F + min(1.6F * gloss * gloss, 0.96F) * pow5(1.0F - clamp(dot(toViewer, halfway), 0.0F, 1.0F));
  return a2 / (kPi * spread * spread) * masking * fresnel;
}

/// The radiance towards the viewer for each unit of irradiance square to the light: the BSDF times the cosine.
SHARED vec3 scatter(SurfacePoint surface, vec3 toViewer, vec3 toLight) {
  float cosine = dot(surface.normal, toLight);
  float body = (1.0F - coatAlbedo(clamp(dot(surface.normal, toViewer), 0.0F, 1.0F), surface.roughness)) / kPi;
  if (cosine <= 0.0F) return transmittedShare(surface.albedo, surface.translucency) * (body * -cosine);
  return (surface.albedo * body + vec3(coat(surface, toViewer, toLight))) * cosine;
}

/// The radiance towards the viewer in soft light, given its mean radiance over the surface's front, over its back, and
/// round the mirror direction.
SHARED vec3 scatterAmbient(SurfacePoint surface, vec3 toViewer, vec3 front, vec3 back, vec3 mirrored) {
  float reflected = coatAlbedo(clamp(dot(surface.normal, toViewer), 0.0F, 1.0F), surface.roughness);
  vec3 body = surface.albedo * front + transmittedShare(surface.albedo, surface.translucency) * back;
  return mix(body, mirrored, reflected);
}

END_SHARED

#endif
