// Spherical harmonics to the second order, as plain polynomials. A coefficient is the mean over the sphere of the
// radiance times its term.
#ifndef SYLVA_SHADING_HARMONICS_H
#define SYLVA_SHADING_HARMONICS_H

#include "core/shading/shared.h"

BEGIN_SHARED

/// The first order's terms are the direction itself. These are four of the second's.
SHARED vec4 crossTerms(vec3 d) { return vec4(d.x * d.y, d.y * d.z, d.x * d.z, d.x * d.x - d.z * d.z); }
/// And this is the fifth.
SHARED float zonalTerm(vec3 d) { return 3.0F * d.y * d.y - 1.0F; }

/// What each coefficient adds to the cosine-weighted mean radiance about a normal (Ramamoorthi and Hanrahan 2001).
SHARED vec3 linearWeights(vec3 normal) { return 2.0F * normal; }
SHARED vec4 crossWeights(vec3 normal) { return crossTerms(normal) * vec4(3.75F, 3.75F, 3.75F, 0.9375F); }
SHARED float zonalWeight(vec3 normal) { return 0.3125F * zonalTerm(normal); }

/// Coloured light from all directions, to the second order.
struct Harmonics {
  vec3 mean;
  /// A column for each term.
  mat3 linear;
  mat3 products;
  vec3 difference;
  vec3 zonal;
};

SHARED Harmonics withLight(Harmonics sum, vec3 direction, vec3 radiance) {
  vec4 terms = crossTerms(direction);
  sum.mean += radiance;
  sum.linear += outerProduct(radiance, direction);
  sum.products += outerProduct(radiance, vec3(terms));
  sum.difference += radiance * terms.w;
  sum.zonal += radiance * zonalTerm(direction);
  return sum;
}

CONSTANT vec2 kCosineLobe = vec2(1.0F);

/// The mean radiance in a lobe that keeps `sharpness` times as much of the two orders as the cosine does.
SHARED vec3 radianceAbout(Harmonics light, vec3 normal, vec2 sharpness) {
  vec4 weights = crossWeights(normal);
  vec3 second = light.products * vec3(weights) + light.difference * weights.w + light.zonal * zonalWeight(normal);
  return max(light.mean + light.linear * linearWeights(normal) * sharpness.x + second * sharpness.y, 0.0F);
}

/// The cosine-weighted mean radiance about a normal: the irradiance over pi.
SHARED vec3 radianceAbout(Harmonics light, vec3 normal) { return radianceAbout(light, normal, kCosineLobe); }

/// The `i`th of `count` directions that cover the sphere evenly, on a Fibonacci spiral. `shift` is in 0..1.
SHARED vec3 spiralDirection(int i, int count, vec2 shift) {
  float y = 1.0F - 2.0F * (float(i) + shift.y) / float(count);
  float angle = 2.0F * kPi * fract(0.381966F * float(i) + shift.x);
  return vec3(cos(angle), 0, sin(angle)) * sqrt(max(1.0F - y * y, 0.0F)) + vec3(0, y, 0);
}

/// A direction's place in an equirectangular picture whose middle column has the bearing `turn`, in radians.
SHARED vec2 panoramaUv(vec3 direction, float turn) {
  float bearing = atan(direction.x, 1e-12F - direction.z);
  return vec2(fract((bearing - turn) / (2.0F * kPi) + 0.5F), acos(clamp(direction.y, -1.0F, 1.0F)) / kPi);
}

END_SHARED

#endif
