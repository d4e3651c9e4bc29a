// The veins and the underside of a leaf: the same on a card's picture and on the leaf itself.
#ifndef SYLVA_SHADING_LEAF_H
#define SYLVA_SHADING_LEAF_H

#include "core/shading/shared.h"

BEGIN_SHARED

/// Lengths are shares of the midrib's. With a roughness of 0 it is no leaf, and with no veins it is a needle.
struct LeafSkin {
  float roughness;
  /// Pairs of side veins, and how far they curve on towards the tip.
  float veins;
  float arc;
  float halfWidth;
  /// The slope of the quilting between the veins.
  float pleat;
  /// 1 for a needle with two pale stripes beneath.
  float striped;
};

struct Venation {
  /// 1 on a vein and 0 between them.
  float vein;
  /// Of the quilting, towards the tip.
  float slope;
};

/// Counts side veins along the midrib, with one at each half. The two sides alternate, and meet at the tip.
SHARED float veinPhase(float veins, float t, float side) {
  return t * (veins + 0.45F) + (side > 0.0F ? 0.35F * (1.0F - t) : 0.0F);
}

/// U is the signed distance from the midrib, and V the place along it where the vein starts.
SHARED Venation venationAt(LeafSkin skin, vec2 uv) {
  float aside = abs(uv.x);
  float fromVein = fract(veinPhase(skin.veins, uv.y - skin.arc * aside * (0.6F + aside), uv.x)) - 0.5F;
  float midrib = 1.0F - smoothstep(0.3F, 1.0F, aside / mix(0.02F, 0.007F, uv.y));
  float sideVein = 1.0F - smoothstep(0.002F, 0.013F, abs(fromVein) / skin.veins);
  Venation venation = {max(midrib, sideVein * 0.8F * (1.0F - 0.6F * aside / skin.halfWidth)),
                       skin.pleat * ((fromVein < 0.0F ? -1.0F : 1.0F) - 2.0F * fromVein)};
  return venation;
}

/// Veins and undersides are paler, by an amount that suits a green leaf, a gold one and a rotten one alike.
SHARED vec3 leafAlbedo(vec3 albedo, float vein, bool underside) {
  float pallor = min(albedo.y, 0.12F);
  return albedo + vein * (0.2F * albedo + pallor * vec3(0.45F, 0.4F, 0.1F)) +
         (underside ? pallor : 0.0F) * vec3(0.26F, 0.28F, 0.2F);
}

SHARED float leafRoughness(float upper, bool underside) { return underside ? max(upper, 0.7F) : upper; }

SHARED float throughVein(float vein) { return 1.0F - 0.45F * vein; }

/// What the stripes add to a needle's underside, whose U runs from -1 to 1.
SHARED vec3 stripeAlbedo(float u) {
  return vec3(0.14F, 0.16F, 0.15F) * (1.0F - smoothstep(0.15F, 0.3F, abs(abs(u) - 0.45F)));
}

END_SHARED

#endif
