#pragma once

#include <string_view>

#include "core/error.h"
#include "core/image.h"

// Equirectangular pictures of the light from every direction. The top row is the zenith, and the middle column north.

namespace sylva {

vec3 directionOfPixel(ivec2 pixel, ivec2 size);
/// The share of the sphere that each pixel of a row covers.
float shareOfPixel(int row, ivec2 size);

/// Makes a picture from a file fit to light a scene. A value that is not a number takes the pixel's before it, an
/// infinite one the brightest that there is, and a negative one 0. Throws for the wrong shape, or for too little that
/// is sound.
void cleanPanorama(Image<vec3>& picture, std::string_view source, Warnings& warnings);

/// The mean over the sphere.
vec3 meanRadiance(const Image<vec3>& picture);

struct Sun {
  vec3 direction{0, 1, 0};
  vec3 irradiance{0};
};

/// Takes the sun out of the picture, and returns it with exactly the light that was taken. An overcast sky gives none.
Sun takeSun(Image<vec3>& picture);

/// The same light at another width, each pixel the mean of those that it covers.
Image<vec3> resized(const Image<vec3>& picture, int width);

}  // namespace sylva
