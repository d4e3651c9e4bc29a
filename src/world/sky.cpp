#include "world/sky.h"

#include <cmath>
#include <glm/exponential.hpp>

#include "core/parallel.h"

namespace sylva {
namespace {

// Lengths are in kilometres.
constexpr float kEarthRadius = 6360;
constexpr float kAirRadius = 6440;
constexpr vec3 kObserver{0, kEarthRadius + 0.4F, 0};
constexpr ivec2 kSkySize{64, 48};

struct Air {
  vec3 rayleigh;
  float mie;
  vec3 extinction;
};

Air airAt(const vec3& point) {
  const float height = std::max(glm::length(point) - kEarthRadius, 0.0F);
  const vec3 rayleigh = vec3(5.802e-3F, 13.558e-3F, 33.1e-3F) * std::exp(-height / 8);
  const float mie = 0.02F * std::exp(-height / 1.2F);
  const vec3 ozone = vec3(0.65e-3F, 1.881e-3F, 0.085e-3F) * std::max(1 - std::abs(height - 25) / 15, 0.0F);
  return {rayleigh, mie, rayleigh + 1.11F * mie + ozone};
}

/// Calls `visit(point, length)` for steps from `start` to the top of the air, finest where they begin.
template <typename Visit>
void march(const vec3& start, const vec3& direction, int steps, Visit visit) {
  const float towards = glm::dot(start, direction);
  const float exit = std::sqrt(std::max(towards * towards - glm::dot(start, start) + kAirRadius * kAirRadius, 0.0F));
  const float unit = (exit - towards) / static_cast<float>(steps * steps);
  for (int i = 0; i < steps; ++i) {
    const auto step = static_cast<float>(i);
    visit(start + direction * (unit * (step * step + step + 0.5F)), unit * (2 * step + 1));
  }
}

vec3 transmittance(const vec3& start, const vec3& toSun) {
  const float towards = glm::dot(start, toSun);
  if (towards < 0 && glm::dot(start, start) - towards * towards < kEarthRadius * kEarthRadius) return vec3(0);
  vec3 depth(0);
  march(start, toSun, 12, [&](const vec3& point, float length) { depth += airAt(point).extinction * length; });
  return glm::exp(-depth);
}

vec3 scatteredShare(const vec3& direction, const vec3& toSun) {
  constexpr float kForward = 0.8F;
  constexpr vec3 kScatteredAgain{0.022F, 0.03F, 0.048F};
  const float cosine = glm::dot(direction, toSun);
  const float rayleighPhase = 3 / (16 * kPi) * (1 + cosine * cosine);
  const float miePhase =
      (1 - kForward * kForward) / (4 * kPi * std::pow(1 + kForward * kForward - 2 * kForward * cosine, 1.5F));
  vec3 share(0);
  vec3 through(1);
  march(kObserver, direction, 24, [&](const vec3& point, float length) {
    const Air air = airAt(point);
    const vec3 source = air.rayleigh * (rayleighPhase + kScatteredAgain) + air.mie * (miePhase + kScatteredAgain);
    const vec3 kept = glm::exp(-air.extinction * length);
    share += through * transmittance(point, toSun) * source * (1.0F - kept) / air.extinction;
    through *= kept;
  });
  return share;
}

}  // namespace

Sky computeSky(const Environment& environment) {
  const vec3 aboveAir = kNoonIrradiance * environment.sunEnergy / transmittance(kObserver, {0, 1, 0});
  Sky sky{directionOf(environment.sunAzimuth, environment.sunElevation)};
  sky.sunIrradiance = aboveAir * transmittance(kObserver, sky.toSun);
  sky.radiance = {kSkySize.x, kSkySize.y};

  const auto rowPlace = [](int row) { return (static_cast<float>(row) + 0.5F) / kSkySize.y; };
  const vec3 sunInNorth = directionOf(0, environment.sunElevation);
  parallelFor(kSkySize.y, [&](size_t index) {
    const int row = static_cast<int>(index);
    for (int column = 0; column < kSkySize.x; ++column) {
      const float bearing = 180 * (static_cast<float>(column) + 0.5F) / kSkySize.x;
      const vec3 direction = directionOf(bearing, 90 * rowPlace(row) * rowPlace(row));
      sky.radiance.at(column, row) = vec4(aboveAir * scatteredShare(direction, sunInNorth), 1);
    }
  });
  return sky;
}

}  // namespace sylva
