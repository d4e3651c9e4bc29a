// How TAA weighs a sample for a pixel.
#ifndef SYLVA_RENDER_TAA_FILTER_H
#define SYLVA_RENDER_TAA_FILTER_H

#include "core/shading/shared.h"

BEGIN_SHARED

/// In finished pixels.
const float kFilterRadius = 1.25F;

/// The Blackman-Harris window, as a cubic in one cosine: 1 at the pixel's middle, and 0 from `kFilterRadius` on.
SHARED float filterWeight(float range) {
  float c = cos(kPi * min(range / kFilterRadius, 1.0F));
  return max(0.21741F + c * (0.45325F + c * (0.28256F + c * 0.04672F)), 0.0F);
}

END_SHARED

#endif
