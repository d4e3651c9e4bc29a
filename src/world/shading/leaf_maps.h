// A real leaf's surface, which is worked out and not read from a picture.
#ifndef SYLVA_SHADING_LEAF_MAPS_H
#define SYLVA_SHADING_LEAF_MAPS_H

#include "core/shading/leaf.h"
#include "world/shading/maps.h"
#include "world/shading/noise.h"

BEGIN_SHARED

/// A leaf lets as much light through from either side, however pale its underside is.
SHARED float throughEitherSide(vec3 upper, vec3 albedo) { return luminance(upper) / max(luminance(albedo), 1e-6F); }

/// `uv` is as `addLeaf` gives it, and `blur` is a pixel's width in it. `colour` is the leaf's own, and so also tells
/// one leaf's blotches from another's.
SHARED Maps leafMaps(LeafSkin skin, vec3 colour, vec2 uv, float blur, bool underside) {
  Maps maps = {colour, 0.5F, vec2(0), 1.0F, skin.roughness, 1.0F};
  if (skin.veins == 0.0F) {
    if (underside) maps.albedo += stripeAlbedo(uv.x) * skin.striped;
    maps.translucency = throughEitherSide(colour, maps.albedo);
    return maps;
  }
  const float kMeanVein = 0.1F;
  Venation venation = venationAt(skin, uv);
  float vein = mix(venation.vein, kMeanVein, smoothstep(0.015F, 0.06F, blur));
  maps.tilt.y = (underside ? 1.0F : -1.0F) * venation.slope * (1.0F - smoothstep(0.04F, 0.12F, blur));
  vec2 place = vec2(uv.x, uv.y + 0.5F * abs(uv.x));
  float close = 1.0F - smoothstep(0.004F, 0.016F, blur);
  if (close > 0.0F) {
    vein = max(vein, 0.3F * close * (1.0F - smoothstep(0.0F, 0.07F, abs(valueNoise(place * 26.0F) - 0.5F))));
    maps.tilt += valueSlope(place * 26.0F) * (0.05F * close);
  }
  float mottle = valueNoise(place * 4.0F + 300.0F * colour.x) - 0.5F;
  colour *= 1.0F + mottle * vec3(0.3F, 0.24F, 0.2F);
  maps.albedo = leafAlbedo(colour, vein, underside);
  maps.roughness = leafRoughness(skin.roughness, underside);
  maps.translucency = throughVein(vein) * throughEitherSide(leafAlbedo(colour, vein, false), maps.albedo);
  return maps;
}

END_SHARED

#endif
