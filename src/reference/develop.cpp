#include "reference/develop.h"

#include <cmath>

#include "core/colour.h"

namespace sylva::reference {

using namespace shading;

float meter(const Image<vec3>& radiance, const Response& response) {
  if (!response.autoExposure) return 0;
  vec2 sum(0);
  for (int i = 0; i < kMeterSide * kMeterSide; ++i) {
    const vec2 uv = (vec2(ivec2(i % kMeterSide, i / kMeterSide)) + 0.5F) / static_cast<float>(kMeterSide);
    const ivec2 at(uv * vec2(radiance.width, radiance.height));
    sum += meterReading(radiance.at(at.x, at.y), uv);
  }
  return meteredStops(filmOf(response), sum);
}

Image<Rgba8> develop(const Image<vec3>& radiance, const Response& response, const ColourTable& grade,
                     const Camera& camera, float stops) {
  const Film film = filmOf(response);
  const float exposure = exposureOf(response, camera) * std::exp2(stops);
  const vec2 size(radiance.width, radiance.height);
  Image<Rgba8> picture(radiance.width, radiance.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const float vignette = vignetteAt((vec2(x, y) + 0.5F) / size, size.x / size.y, camera.effects.vignetteIntensity,
                                        camera.effects.vignetteRoundness);
      const vec3 shown = grade.apply(developed(film, radiance.at(x, y) * (exposure * vignette)));
      picture.at(x, y) = {toByte(shown.r), toByte(shown.g), toByte(shown.b), 255};
    }
  }
  return picture;
}

}  // namespace sylva::reference
