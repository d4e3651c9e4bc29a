#pragma once

#include "core/image.h"

namespace sylva::reference {

/// How far a picture's luminance is from the truth's, as a whole and in 16 x 9 tiles.
struct Comparison {
  /// Its mean over the truth's, less 1.
  float meanError = 0;
  /// Of the tiles' errors, in stops and either way.
  float median = 0;
  float ninetieth = 0;
  /// The most by which a tile is too bright, in stops. A leak of light would show here.
  float brightest = 0;
};

/// Pixels where `sky` is above 0 are left out, and so are tiles that keep less than a twentieth of theirs. Throws if no
/// tile is left.
Comparison compare(const Image<vec3>& picture, const Image<vec3>& truth, const Image<float>& sky);

}  // namespace sylva::reference
