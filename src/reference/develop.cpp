#include "reference/develop.h"

#include <cmath>

#include "core/colour.h"
#include "world/shading/local_exposure.h"

namespace sylva::reference {

using namespace shading;

namespace {

class LocalLight {
 public:
  LocalLight(const Image<vec3>& radiance, float exposure) {
    std::vector<vec2> binned(kCount, vec2(0));
    for (int i = 0; i < kCount; ++i) {
      for (int tap = 0; tap < kLightCellTaps * kLightCellTaps; ++tap) {
        const ivec2 at(lightTapOf(cellOf(i), tap) * vec2(radiance.width, radiance.height));
        binned[i] += lightInLayer(radiance.at(at.x, at.y) * exposure, cellOf(i).z);
      }
    }
    for (int i = 0; i < kCount; ++i) {
      for (int y = -kLightCellBlur; y <= kLightCellBlur; ++y) {
        for (int x = -kLightCellBlur; x <= kLightCellBlur; ++x)
          cells_[i] += binned[indexOf(cellOf(i) + ivec3(x, y, 0))] * lightCellWeight(x, y);
      }
    }
  }

  [[nodiscard]] vec2 around(vec2 uv, float stops) const {
    const vec3 place(uv * vec2(kLightCells) - 0.5F, lightLayerOf(stops));
    vec2 sum(0);
    for (int i = 0; i < 8; ++i) {
      const ivec3 cell = ivec3(floor(place)) + ivec3(i % 2, i / 2 % 2, i / 4);
      const vec3 weights = 1.0F - abs(place - vec3(cell));
      sum += cells_[indexOf(cell)] * (weights.x * weights.y * weights.z);
    }
    return sum;
  }

 private:
  static constexpr int kCount = kLightCells.x * kLightCells.y * kLightCells.z;

  static ivec3 cellOf(int index) {
    return {index % kLightCells.x, index / kLightCells.x % kLightCells.y, index / kLightCells.x / kLightCells.y};
  }

  static int indexOf(ivec3 cell) {
    cell = clamp(cell, ivec3(0), kLightCells - 1);
    return (cell.z * kLightCells.y + cell.y) * kLightCells.x + cell.x;
  }

  std::vector<vec2> cells_ = std::vector(kCount, vec2(0));
};

}  // namespace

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
  const LocalLight local(radiance, exposure);
  Image<Rgba8> picture(radiance.width, radiance.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const vec2 uv = (vec2(x, y) + 0.5F) / size;
      const vec3 light = radiance.at(x, y) * exposure;
      const float gain =
          localGain(film, stopsOf(light), local.around(uv, stopsOf(light))) *
          vignetteAt(uv, size.x / size.y, camera.effects.vignetteIntensity, camera.effects.vignetteRoundness);
      const vec3 shown = grade.apply(developed(film, light * gain));
      picture.at(x, y) = {toByte(shown.r), toByte(shown.g), toByte(shown.b), 255};
    }
  }
  return picture;
}

}  // namespace sylva::reference
