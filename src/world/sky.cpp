#include "world/sky.h"

#include <cmath>

#include "core/noise.h"
#include "core/parallel.h"
#include "world/atmosphere.h"
#include "world/panorama.h"

namespace sylva {
namespace {

constexpr ivec2 kAtmosphereSize{256, 128};
constexpr int kSoftWidth = 64;
constexpr int kWidestPanorama = 4096;

Sky atmosphereOf(const Environment& environment) {
  const vec3 aboveAir = kNoonIrradiance * environment.sunEnergy / sunlightThroughAir({0, 1, 0});
  Sky sky{.toSun = directionOf(environment.sunAzimuth, environment.sunElevation),
          .radiance = {kAtmosphereSize.x, kAtmosphereSize.y},
          .turn = toRadians(environment.sunAzimuth)};
  sky.sunIrradiance = aboveAir * sunlightThroughAir(sky.toSun);
  const vec3 sunInNorth = directionOf(0, environment.sunElevation);
  parallelFor(kAtmosphereSize.x / 2, [&](int x) {
    vec3 radiance(0);
    for (int y = 0; y < kAtmosphereSize.y; ++y) {
      const vec3 direction = directionOfPixel({x, y}, kAtmosphereSize);
      if (direction.y > 0) radiance = aboveAir * skylightFrom(direction, sunInNorth);
      sky.radiance.at(x, y) = sky.radiance.at(kAtmosphereSize.x - 1 - x, y) = radiance;
    }
  });
  Random random(hash(environment.cloudSeed));
  // Up there the sun sets later.
  sky.clouds = {environment.cloudCover, vec2{random.unit(), random.unit()} * 200.0F, sky.toSun,
                aboveAir * sunlightThroughAir(directionOf(0, std::min(environment.sunElevation + 1.5F, 90.0F))),
                meanRadiance(sky.radiance)};
  return sky;
}

vec3 turned(const vec3& direction, float turn) {
  return rotate({0, -std::sin(turn / 2), 0, std::cos(turn / 2)}, direction);
}

Sky skyOfPanorama(const Environment& environment, const Image<vec3>& panorama) {
  Sky sky{.radiance = panorama, .turn = toRadians(environment.skyRotation)};
  for (vec3& pixel : sky.radiance.pixels) pixel *= environment.skyEnergy;
  const Sun sun = takeSun(sky.radiance);
  sky.toSun = turned(sun.direction, sky.turn);
  sky.sunIrradiance = sun.irradiance * environment.sunEnergy;
  if (panorama.width > kWidestPanorama) sky.radiance = resized(sky.radiance, kWidestPanorama);
  return sky;
}

Image<vec3> softened(const Sky& sky) {
  Image<vec3> soft = resized(sky.radiance, kSoftWidth);
  if (sky.clouds.cover == 0) return soft;
  const ivec2 size(soft.width, soft.height);
  parallelFor(size.x, [&](int x) {
    for (int y = 0; y < size.y / 2; ++y) {
      vec3 sum(0);
      for (int i = 0; i < 4; ++i) {
        const vec3 direction = turned(directionOfPixel({2 * x + i % 2, 2 * y + i / 2}, 2 * size), sky.turn);
        sum += withClouds(sky.clouds, soft.at(x, y), vec3(0), direction, shading::kCloudSteps / 3, (i + 0.5F) / 4);
      }
      soft.at(x, y) = sum / 4.0F;
    }
  });
  return soft;
}

/// A small copy of the sky, with lit ground in place of its lower half.
Image<vec3> aboveGround(const Sky& sky, const vec3& albedo, ivec2 size) {
  Image<vec3> light = resized(sky.soft, size.x);
  vec3 ground = sky.sunIrradiance * (std::max(sky.toSun.y, 0.0F) / kPi);
  for (int y = 0; y < size.y; ++y) {
    const float sine = directionOfPixel({0, y}, size).y;
    for (int x = 0; x < size.x; ++x) {
      if (sine > 0) {
        ground += light.at(x, y) * (4 * sine * shareOfPixel(y, size));
      } else {
        light.at(x, y) = albedo * ground;
      }
    }
  }
  return light;
}

}  // namespace

vec3 Sky::radianceFrom(const vec3& direction, const vec3& eye, float jitter) const {
  const vec2 place = shading::panoramaUv(direction, turn) * vec2(radiance.width, radiance.height) - 0.5F;
  const ivec2 first(glm::floor(place));
  const vec2 f = place - vec2(first);
  const auto at = [&](int x, int y) {
    return radiance.at((first.x + x + radiance.width) % radiance.width,
                       std::clamp(first.y + y, 0, radiance.height - 1));
  };
  const vec3 clear = glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y);
  return withClouds(clouds, clear, eye, direction, shading::kCloudSteps, jitter);
}

Sky computeSky(const Environment& environment, const Image<vec3>& panorama) {
  Sky sky = panorama.pixels.empty() ? atmosphereOf(environment) : skyOfPanorama(environment, panorama);
  sky.sunRadius = toRadians(environment.sunAngularDistance) / 2;
  sky.soft = softened(sky);
  return sky;
}

shading::Harmonics lightInTheOpen(const Sky& sky, const vec3& groundAlbedo) {
  constexpr ivec2 kSize{64, 32};
  const Image<vec3> light = aboveGround(sky, groundAlbedo, kSize);
  shading::Harmonics sum{vec3(0), glm::mat3(0), glm::mat3(0), vec3(0), vec3(0)};
  for (int y = 0; y < kSize.y; ++y) {
    for (int x = 0; x < kSize.x; ++x) {
      sum = withLight(sum, turned(directionOfPixel({x, y}, kSize), sky.turn), light.at(x, y) * shareOfPixel(y, kSize));
    }
  }
  return sum;
}

std::vector<vec4> prefilterSky(const Sky& sky, const vec3& groundAlbedo) {
  const Image<vec3> light = aboveGround(sky, groundAlbedo, kGlossySkySize);
  const size_t count = light.pixels.size();
  // Each pixel's direction, and its share of the sphere.
  std::vector<vec4> pixels;
  for (int y = 0; y < light.height; ++y) {
    for (int x = 0; x < light.width; ++x) {
      pixels.emplace_back(directionOfPixel({x, y}, kGlossySkySize), shareOfPixel(y, kGlossySkySize));
    }
  }
  std::vector<vec4> levels(count * kGlossySkyLevels);
  parallelFor(levels.size(), [&](size_t i) {
    const size_t level = i / count;
    const float a2 = std::pow(static_cast<float>(level + 1) / kGlossySkyLevels, 4.0F);
    vec4 sum(0);
    for (size_t j = 0; j < count; ++j) {
      const float cosine = glm::dot(vec3(pixels[i % count]), vec3(pixels[j]));
      const float spread = (1 + cosine) / 2 * (a2 - 1) + 1;
      if (cosine > 0) sum += vec4(light.pixels[j], 1) * (cosine * pixels[j].w / (spread * spread));
    }
    levels[i] = sum / sum.w;
  });
  return levels;
}

}  // namespace sylva
