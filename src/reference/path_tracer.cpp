#include "reference/path_tracer.h"

#include <algorithm>
#include <glm/gtx/component_wise.hpp>
#include <mutex>

#include "core/parallel.h"
#include "reference/surface.h"
#include "world/ground.h"

namespace sylva::reference {
namespace {

using namespace shading;

/// Only a closed, white room would keep a path going for so long.
constexpr int kMostBounces = 256;

vec3 around(const vec3& axis, float cosine, float turn) {
  const mat3 axes = axesOf(-axis);
  const float sine = std::sqrt(std::max(1 - cosine * cosine, 0.0F));
  return normalize((axes[0] * std::cos(2 * kPi * turn) + axes[1] * std::sin(2 * kPi * turn)) * sine + axis * cosine);
}

struct Sample {
  vec3 radiance{0};
  vec3 indirect{0};
  bool sky = false;
};

class PathTracer {
 public:
  PathTracer(const World& world, const TracedWorld& traced, const Environment& environment, const Take& take)
      : world_(world),
        traced_(traced),
        sky_(computeSky(environment, world.panorama)),
        air_(airOf(environment)),
        wind_(windOf(environment, take.time)),
        eye_(take.camera.position),
        time_(take.time),
        ambientEnergy_(environment.ambientLightEnergy) {}

  /// `ray` has a length of 1 along the camera's axis.
  Sample sample(const vec3& eye, const vec3& ray, Random& random) const {
    const vec3 direction = normalize(ray);
    const std::optional<Hit> hit = traced_.trace(eye, direction, kNear * length(ray));
    // As the frame's view of it does, the indirect light leaves the water out.
    std::optional<Hit> solid = hit;
    while (solid && isWater(*solid)) solid = traced_.trace(eye, direction, solid->range + 1e-3F);
    Sample sample{.sky = !solid};
    if (solid) {
      const LitPoint point = surfaceAt(world_, *solid, -direction, random);
      sample.indirect = softLight(point, -direction, random) * ambientEnergy_;
      sample.radiance = sample.indirect + sunlight(point, -direction, random);
    } else {
      sample.radiance = sky_.radianceFrom(direction, eye_, random.unit());
      if (distance(direction, sky_.toSun) < sky_.sunRadius) {
        sample.radiance += sky_.sunIrradiance / (kPi * sky_.sunRadius * sky_.sunRadius);
      }
    }
    if (hit && isWater(*hit)) sample.radiance = radianceAlong(eye + ray * kNear, direction, random);
    const float range = hit ? hit->range : kSkyRange;
    sample.radiance =
        throughAir(throughSpray(sample.radiance, eye, direction, range, random), eye, direction, range, random);
    return sample;
  }

 private:
  [[nodiscard]] bool isWater(const Hit& hit) const {
    return world_.materials[hit.part->material].surface == Surface::Water;
  }

  vec3 sunAt(const vec3& point, Random& random) const {
    return traced_.isBlocked(point, towardsSunsDisc(random)) ? vec3(0) : sky_.sunIrradiance;
  }

  vec3 ambientAt(const vec3& point, Random& random) const {
    const vec3 anyWay = spiralDirection(0, 1, vec2{random.unit(), random.unit()});
    return radianceAlong(point, anyWay, random) * ambientEnergy_;
  }

  /// Takes a path on from water: off its foam, mirrored, or down to its bed. Returns the sunlight that it meets there.
  /// Light comes to the bed unbent.
  vec3 crossWater(const Hit& hit, vec3& origin, vec3& direction, vec3& weight, Random& random) const {
    const Mesh& mesh = hit.part->mesh;
    const WaterMarks marks{hit.blend(mesh.uvs), hit.blend(mesh.colours)};
    const vec3 place = origin + direction * hit.range;
    const vec3 facing = faceforward(normalize(hit.blend(mesh.normals)), direction, hit.blend(mesh.normals));
    const float depth = std::max(place.y - heightAt(world_.ground, {place.x, place.z}), 0.0F);
    const WaterPoint water = waterAt(world_.water, marks, place, facing, wind_, time_, depth, 0);
    origin = place - facing * 2e-3F;
    if (random.unit() >= water.solidity) return vec3(0);

    const vec3 normal = facingRay(water.normal, direction);
    const vec3 sun = weight * sunAt(place, random);
    const vec3 diffused = sun * (foamCosine(normal, sky_.toSun) / kPi);
    const auto diffuse = [&](const vec3& albedo) {
      origin = place + facing * 2e-3F;
      direction = around(facing, std::sqrt(1 - random.unit()), random.unit());
      weight *= albedo;
      return albedo * diffused;
    };
    if (random.unit() < water.foam) return diffuse(vec3(kFoamAlbedo));
    const vec3 glint = sun * glintOnWater(water, normal, -direction, sky_.toSun);
    if (random.unit() < waterFresnel(-dot(normal, direction))) {
      origin = place + facing * 2e-3F;
      direction = mirrorOnWater(direction, normal, facing);
      return glint;
    }
    if (isJet(marks)) return glint;
    direction = refract(direction, normal, 1 / kWaterIndex);
    const std::optional<Hit> bed = traced_.trace(origin, direction);
    const float range = bed ? bed->range : kSkyRange;
    const vec3 through = throughWater(world_.water, range * std::abs(direction.y), range);
    const float chance = std::clamp(through.g, 0.0F, 0.9F);
    if (random.unit() >= chance) return glint + diffuse(world_.water.colour * (1.0F - through) / (1 - chance));
    weight *= through / chance;
    return glint;
  }

  vec3 throughSpray(vec3 radiance, const vec3& eye, const vec3& direction, float range, Random& random) const {
    constexpr int kSteps = 16;
    for (const Spray& spray : world_.sprays) {
      const vec2 span = min(spraySpan(spray, eye, direction), range);
      const float jitter = random.unit();
      for (int i = 0; i < kSteps && span.x < span.y; ++i) {
        const vec3 point = eye + direction * mix(span.x, span.y, (i + jitter) / kSteps);
        if (random.unit() < std::exp(-sprayDensity(spray, point, time_) * (span.y - span.x) / kSteps)) continue;
        return sunAt(point, random) * sprayPhase(dot(direction, sky_.toSun)) + ambientAt(point, random);
      }
    }
    return radiance;
  }

  vec3 towardsSunsDisc(Random& random) const {
    const float offset = sky_.sunRadius * std::sqrt(random.unit());
    return normalize(sky_.toSun + offset * around(sky_.toSun, 0, random.unit()));
  }

  vec3 sunlight(const LitPoint& point, const vec3& toViewer, Random& random) const {
    const vec3 toSun = towardsSunsDisc(random);
    if (!point.thin && dot(point.facing, toSun) <= 0) return vec3(0);
    const vec3 light = sky_.sunIrradiance * scatter(point.surface, toViewer, toSun) *
                       sunPastClouds(sky_.clouds, eye_, point.departure(toSun) - eye_);
    return light == vec3(0) || traced_.isBlocked(point.departure(toSun), toSun) ? vec3(0) : light;
  }

  /// Picks where the light at a point comes from, and multiplies `weight` by what the surface makes of it.
  static vec3 bounce(const LitPoint& point, const vec3& toViewer, vec3& weight, Random& random) {
    const SurfacePoint& surface = point.surface;
    const float passed = luminance(transmittedShare(surface.albedo, surface.translucency));
    const float backChance = passed / (passed + luminance(surface.albedo) + 0.04F);
    const bool back = random.unit() < backChance;
    const float cosine = std::sqrt(1 - random.unit());
    vec3 direction = around(back ? -surface.normal : surface.normal, cosine, random.unit());
    const float density = (back ? backChance : 1 - backChance) * cosine / kPi;
    weight *= scatter(surface, toViewer, direction) * (point.occlusion / density);
    // A tilted normal may lead into a solid. Turning the ray back out keeps its light.
    if (!point.thin && dot(direction, point.facing) < 0) direction = reflect(direction, point.facing);
    return direction;
  }

  vec3 softLight(const LitPoint& point, const vec3& toViewer, Random& random) const {
    vec3 weight(1);
    const vec3 direction = bounce(point, toViewer, weight, random);
    return weight * radianceAlong(point.departure(direction), direction, random);
  }

  /// All but the sun's own disc, which is sampled at each surface.
  vec3 radianceAlong(vec3 origin, vec3 direction, Random& random) const {
    vec3 sum(0);
    vec3 weight(1);
    for (int i = 0; i < kMostBounces; ++i) {
      const std::optional<Hit> hit = traced_.trace(origin, direction);
      if (!hit) return sum + weight * sky_.radianceFrom(direction, eye_, random.unit());
      if (isWater(*hit)) {
        sum += crossWater(*hit, origin, direction, weight, random);
        continue;
      }
      const LitPoint point = surfaceAt(world_, *hit, -direction, random);
      sum += weight * sunlight(point, -direction, random);
      direction = bounce(point, -direction, weight, random);
      origin = point.departure(direction);
      // Russian roulette. Faint paths are kept longer than is usual, since in deep shade they are all that there is.
      const float chance = std::min(4 * glm::compMax(weight), 1.0F);
      if (random.unit() >= chance) break;
      weight /= chance;
    }
    return sum;
  }

  /// Walks the ray in steps that lengthen, and lights one of them, picked by how much it scatters.
  vec3 throughAir(const vec3& radiance, const vec3& eye, const vec3& direction, float range, Random& random) const {
    constexpr int kSteps = 48;
    if (air_.hazeDensity == 0 && air_.mistDensity + air_.shadeDensity == 0) return radiance;
    const float mistAffect = range == kSkyRange ? air_.skyAffect : 1;
    const float jitter = random.unit();
    struct Step {
      vec3 point{0};
      vec3 haze{0};
      vec3 mist{0};
    } picked;
    vec3 through(1);
    float total = 0;
    float start = 0;
    for (int i = 1; i <= kSteps; ++i) {
      const float end = std::pow(range + 1, static_cast<float>(i) / kSteps) - 1;
      const float along = mix(start, end, jitter);
      const vec3 point = eye + direction * along;
      const float above = point.y - landHeightAt(world_.ground, {point.x, point.z});
      const float shade = sampleMap(world_.ground.sites, world_.ground.size, shelterOf(point, above, sky_.toSun)).x;
      const float mist = mistDensityAt(air_, wind_, point, above, along, shade) * mistAffect * (end - start);
      const vec3 kept = throughHaze(air_, eye.y + direction.y * start, direction.y, end - start) * std::exp(-mist);
      const vec3 stopped = through * (1.0F - kept);
      total += stopped.g;
      if (random.unit() * total < stopped.g) {
        const vec3 mistShare = min(mist / max(-glm::log(kept), 1e-20F), 1.0F);
        picked = {point, stopped * (1.0F - mistShare) / stopped.g, stopped * mistShare / stopped.g};
      }
      through *= kept;
      start = end;
    }
    if (total == 0) return radiance;
    const vec3 sun = sunAt(picked.point, random);
    const vec3 ambient = ambientAt(picked.point, random);
    const float cosine = dot(direction, sky_.toSun);
    return radiance * through + total * (picked.haze * hazeLight(cosine, sun, ambient) +
                                         picked.mist * mistLight(air_, cosine, sun, ambient));
  }

  const World& world_;
  const TracedWorld& traced_;
  Sky sky_;
  Air air_;
  Wind wind_;
  vec3 eye_;
  float time_;
  float ambientEnergy_;
};

}  // namespace

TracedPicture tracePicture(const World& world, const TracedWorld& traced, const Environment& environment,
                           const Take& take) {
  const PathTracer tracer(world, traced, environment, take);
  const ivec2 size = take.size;
  const mat3 axes = axesOf(normalize(take.camera.target - take.camera.position));
  const float pixelWidth = 2 * std::tan(toRadians(take.camera.fov) / 2) / static_cast<float>(size.y);
  TracedPicture picture{{size.x, size.y}, {size.x, size.y}, {size.x, size.y}};

  const auto tracePixel = [&](ivec2 pixel) {
    Random random(hash(pixel.x, pixel.y));
    const glm::dvec2 shift{random.unit(), random.unit()};
    glm::dvec3 radiance(0);
    glm::dvec3 indirect(0);
    int sky = 0;
    for (int i = 0; i < take.samples; ++i) {
      // The R2 sequence (Roberts 2018).
      const vec2 within(fract(shift + glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(i)));
      const vec2 place = (vec2(pixel) + within - vec2(size) / 2.0F) * pixelWidth;
      const Sample sample = tracer.sample(take.camera.position, axes * vec3(place.x, -place.y, -1), random);
      radiance += sample.radiance;
      indirect += sample.indirect;
      sky += sample.sky;
    }
    const auto count = static_cast<double>(take.samples);
    picture.radiance.at(pixel.x, pixel.y) = radiance / count;
    picture.indirect.at(pixel.x, pixel.y) = indirect / count;
    picture.sky.at(pixel.x, pixel.y) = static_cast<float>(sky / count);
  };
  std::mutex reporting;
  int rowsDone = 0;
  parallelFor(size.y, [&](int y) {
    for (int x = 0; x < size.x; ++x) tracePixel({x, y});
    const std::scoped_lock lock(reporting);
    if (take.progress) take.progress(static_cast<float>(++rowsDone) / static_cast<float>(size.y));
  });
  return picture;
}

}  // namespace sylva::reference
