#include "world/atmosphere.h"

#include <algorithm>
#include <cmath>

#include "world/maps.h"
#include "world/shading/air.h"
#include "world/shading/harmonics.h"

namespace sylva {
namespace {

// Lengths are in kilometres.
constexpr float kEarthRadius = 6360;
constexpr float kAirDepth = 80;
constexpr vec3 kObserver{0, kEarthRadius + 0.4F, 0};
constexpr float kEarthAlbedo = 0.15F;
/// At sea level. It gives an optical depth of 0.08, as over clean inland country, and falls with the wavelength.
constexpr vec3 kAerosol = 0.06F * vec3(0.85F, 1, 1.2F);

struct Medium {
  vec3 rayleigh;
  vec3 mie;
  vec3 extinction;
};

float heightOf(const vec3& point) { return std::max(glm::length(point) - kEarthRadius, 0.0F); }

Medium mediumAt(const vec3& point) {
  const float height = heightOf(point);
  const vec3 rayleigh = vec3(5.802e-3F, 13.558e-3F, 33.1e-3F) * std::exp(-height / 8);
  const vec3 mie = kAerosol * std::exp(-height / 1.2F);
  const vec3 ozone = vec3(0.65e-3F, 1.881e-3F, 0.085e-3F) * std::max(1 - std::abs(height - 25) / 15, 0.0F);
  return {rayleigh, mie, rayleigh + 1.11F * mie + ozone};
}

/// How far a ray goes before it meets the ground; negative if it never does.
float rangeToGround(const vec3& start, const vec3& direction) {
  const float towards = glm::dot(start, direction);
  const float height = heightOf(start);
  const float inside = towards * towards - height * (2 * kEarthRadius + height);
  return towards < 0 && inside > 0 ? -towards - std::sqrt(inside) : -1;
}

/// Calls `visit(point, length)` for steps from `start` to the ground or the top of the air, finest where they begin.
template <typename Visit>
void march(const vec3& start, const vec3& direction, int steps, Visit visit) {
  constexpr float kTop = kEarthRadius + kAirDepth;
  const float towards = glm::dot(start, direction);
  float range = rangeToGround(start, direction);
  if (range < 0) range = std::sqrt(std::max(towards * towards - glm::dot(start, start) + kTop * kTop, 0.0F)) - towards;
  const float unit = range / static_cast<float>(steps * steps);
  for (int i = 0; i < steps; ++i) {
    const auto step = static_cast<float>(i);
    visit(start + direction * (unit * (step * step + step + 0.5F)), unit * (2 * step + 1));
  }
}

vec3 transmittance(const vec3& start, const vec3& toSun) {
  if (rangeToGround(start, toSun) >= 0) return vec3(0);
  vec3 depth(0);
  march(start, toSun, 32, [&](const vec3& point, float length) { depth += mediumAt(point).extinction * length; });
  return glm::exp(-depth);
}

/// A quantity by height and by the sun's elevation there, finest near the ground and the horizon.
class Table {
 public:
  template <typename Compute>
  Table(int side, Compute compute) : values_(side, side) {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const vec2 root = placeOf({column, row}, side, 1) + 0.5F;
        const float sine = (2 * root.x - 1) * std::abs(2 * root.x - 1);
        values_.at(column, row) = compute(vec3(0, kEarthRadius + 0.01F + kAirDepth * root.y * root.y, 0),
                                          vec3(std::sqrt(1 - sine * sine), sine, 0));
      }
    }
  }

  [[nodiscard]] vec3 at(const vec3& point, const vec3& toSun) const {
    const float sine = glm::dot(glm::normalize(point), toSun);
    const vec2 place(std::copysign(std::sqrt(std::abs(sine)), sine) / 2, std::sqrt(heightOf(point) / kAirDepth) - 0.5F);
    return sampleMap(values_, 1, place);
  }

 private:
  Image<vec3> values_;
};

const Table& sunlight() {
  static const Table table(96, transmittance);
  return table;
}

/// Sums `source(point, medium)` along a ray, as much of it as arrives. Leaves in `through` what arrives from its end.
template <typename Source>
vec3 gather(const vec3& start, const vec3& direction, int steps, vec3& through, Source source) {
  vec3 sum(0);
  through = vec3(1);
  march(start, direction, steps, [&](const vec3& point, float length) {
    const Medium medium = mediumAt(point);
    const vec3 kept = glm::exp(-medium.extinction * length);
    sum += through * source(point, medium) * (1.0F - kept) / medium.extinction;
    through *= kept;
  });
  return sum;
}

/// The mean radiance at a point of light that has been scattered before. Each order is taken to be the same share of
/// the last, so they sum as a geometric series.
vec3 scatteredBefore(const vec3& start, const vec3& toSun) {
  constexpr int kDirections = 32;
  vec3 once(0);
  vec3 share(0);
  vec3 through;
  for (int i = 0; i < kDirections; ++i) {
    const vec3 direction = shading::spiralDirection(i, kDirections, vec2(0.5F));
    share += gather(start, direction, 12, through, [](const vec3&, const Medium& m) { return m.rayleigh + m.mie; });
    once += gather(start, direction, 12, through, [&](const vec3& point, const Medium& m) {
      return (m.rayleigh + m.mie) * sunlight().at(point, toSun) / (4 * kPi);
    });
    if (const float range = rangeToGround(start, direction); range >= 0) {
      const vec3 ground = start + direction * range;
      const float cosine = std::max(glm::dot(glm::normalize(ground), toSun), 0.0F);
      once += through * sunlight().at(ground, toSun) * (cosine * kEarthAlbedo / kPi);
    }
  }
  return once / (static_cast<float>(kDirections) - share);
}

}  // namespace

vec3 sunlightThroughAir(const vec3& toSun) { return transmittance(kObserver, toSun); }

vec3 skylightFrom(const vec3& direction, const vec3& toSun) {
  static const Table& direct = sunlight();
  static const Table diffuse(24, scatteredBefore);
  const float cosine = glm::dot(direction, toSun);
  const float rayleighPhase = 3 / (16 * kPi) * (1 + cosine * cosine);
  const float miePhase = shading::henyeyGreenstein(cosine, 0.72F);
  vec3 through;
  return gather(kObserver, direction, 20, through, [&](const vec3& point, const Medium& medium) {
    return direct.at(point, toSun) * (medium.rayleigh * rayleighPhase + medium.mie * miePhase) +
           diffuse.at(point, toSun) * (medium.rayleigh + medium.mie);
  });
}

}  // namespace sylva
