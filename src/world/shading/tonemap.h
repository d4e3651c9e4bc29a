// From exposed light to what a display is given.
#ifndef SYLVA_SHADING_TONEMAP_H
#define SYLVA_SHADING_TONEMAP_H

#include "core/shading/shared.h"

BEGIN_SHARED

SHARED vec3 encodeSrgb(vec3 linear) {
  vec3 curved = 1.055F * pow(max(linear, 0.0F), vec3(1.0F / 2.4F)) - 0.055F;
  return mix(linear * 12.92F, curved, step(0.0031308F, linear));
}

/// AgX (Sobotka), by Wrensch's polynomial fit. Bright colours run to white, as on film.
SHARED vec3 agx(vec3 light) {
  const mat3 kInset =
      mat3(0.8424791F, 0.0423282F, 0.0423757F, 0.0784336F, 0.8784686F, 0.0784336F, 0.0792237F, 0.0791661F, 0.8791430F);
  const float kDarkestStop = -12.47393F;
  const float kBrightestStop = 4.026069F;
  vec3 x = clamp((log2(max(kInset * light, 1e-10F)) - kDarkestStop) / (kBrightestStop - kDarkestStop), 0.0F, 1.0F);
  vec3 curve = -0.00232F + x * (0.1191F + x * (0.4298F + x * (-6.868F + x * (31.96F + x * (-40.14F + x * 15.5F)))));
  // The base curve is flat, and made to be graded. This is the contrast and colour of a print.
  curve = max(curve, 0.0F);
  curve = mix(curve, curve * curve * (3.0F - 2.0F * curve), 0.2F) - 0.12F * curve * (1.0F - curve);
  return inverse(kInset) * mix(vec3(luminance(curve)), curve, 1.15F);
}

SHARED vec3 displayed(vec3 light, bool filmic) { return filmic ? agx(light) : encodeSrgb(light); }

END_SHARED

#endif
