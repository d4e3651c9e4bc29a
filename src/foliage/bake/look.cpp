#include "foliage/bake/look.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"

namespace sylva::bake {
namespace {

constexpr int kViewSamples = 96;
constexpr float kMostShadowTexels = 360;
/// In metres: the texels of the last two cascades and of the far shadow, and the width of a pixel where each begins.
constexpr vec3 kShadowTexels{0.043F, 0.116F, 0.31F};
constexpr vec2 kPixelAtCascadeEnds{0.052F, 0.15F};

constexpr float kSunElevation = 35;
/// For each lighting, the camera's bearing from the sun's and its elevation, in degrees. The suns take turns.
constexpr std::array<std::array<vec2, 2>, 3> kCameras{
    {{{{25, 10}, {-40, 3}}}, {{{155, 3}, {-140, 10}}}, {{{90, 85}, {-110, 60}}}}};
/// The radiance of a clear sky and of the ground, as the outer crown has them, for a sun of irradiance 1.
constexpr float kSky = 0.03F;
constexpr float kGround = 0.015F;

/// A slight pull towards 1 settles what the light leaves open, such as the tint of black leaves.
constexpr float kPull = 2e-4F;
constexpr float kReliefPull = 2e-3F;
/// Trading translucency for the coat's glints would rest the match on the normals, which filtering changes.
constexpr float kBodyPull = 0.03F;
constexpr int kFitRounds = 12;

vec3 directionOf(float bearing, float elevation) {
  const float level = std::cos(toRadians(elevation));
  return {level * std::sin(toRadians(bearing)), std::sin(toRadians(elevation)), level * std::cos(toRadians(bearing))};
}

vec3 ambientAbout(const vec3& direction) { return vec3(glm::mix(kGround, kSky, 0.5F + 0.5F * direction.y)); }

/// A shadow map, read with the renderer's offsets.
class Shadow {
 public:
  Shadow(std::span<const DrawnPart> parts, const View& sun, float texel)
      : toSun_(sun.back),
        texel_(std::max(
            {texel, (sun.high.x - sun.low.x) / kMostShadowTexels, (sun.high.y - sun.low.y) / kMostShadowTexels})),
        map_(parts, sun, {.size = ivec2((sun.high - sun.low) / texel_) + 1, .metresPerPixel = texel}) {}

  [[nodiscard]] float sunAt(const SeenSurface& seen, Surface surface) const {
    vec3 facing = surface == Surface::Impostor ? toSun_ : seen.facing;
    if (surface == Surface::Leaf && glm::dot(facing, toSun_) < 0) facing = -facing;
    const float lift = surface == Surface::Bark ? texel_ : texel_ / 2;
    const vec3 pixel = map_.pixelOf(seen.position + (1.5F * facing + toSun_) * lift + toSun_ * 0.005F);
    const vec2 first = glm::floor(vec2(pixel) - 0.5F);
    const Image<Hit>& hits = map_.hits();
    float lit = 0;
    for (int tap = 0; tap < 4; ++tap) {
      const ivec2 at = ivec2(first) + ivec2(tap % 2, tap / 2);
      const bool within = at.x >= 0 && at.y >= 0 && at.x < hits.width && at.y < hits.height;
      const vec2 tent = 1.0F - glm::abs(vec2(pixel) - 0.5F - vec2(at));
      if (!within || hits.at(at.x, at.y).depth <= pixel.z) lit += tent.x * tent.y;
    }
    return lit;
  }

 private:
  vec3 toSun_;
  float texel_;
  Raster map_;
};

/// Adds `light(point)`, taken apart.
template <typename Light>
void addRadiance(shading::SurfacePoint point, bool thin, const Light& light, Radiance& sum) {
  const vec3 whole = light(point);
  if (!thin) {
    sum.bark += whole;
    return;
  }
  point.translucency = 0;
  const vec3 opaque = light(point);
  point.albedo = vec3(0);
  const vec3 coat = light(point);
  sum.add({.coat = coat, .reflected = opaque - coat, .transmitted = whole - opaque}, 1);
}

void shade(const SeenSurface& seen, bool thin, const vec3& toViewer, const vec3& toSun, float sun, Radiance& sunlight,
           Radiance& skylight) {
  using shading::SurfacePoint;
  SurfacePoint point = seen.point;
  point.normal = shading::facingViewer(point, toViewer, thin);
  if (sun > 0) {
    addRadiance(
        point, thin, [&](const SurfacePoint& p) { return shading::scatter(p, toViewer, toSun) * sun; }, sunlight);
  }
  const float occlusion = seen.mapOcclusion * (thin ? shading::crownOcclusion(seen.vertexOcclusion) : 1);
  const vec3 front = ambientAbout(point.normal) * occlusion;
  const vec3 back = ambientAbout(-point.normal) * occlusion;
  const vec3 mirrored = ambientAbout(glm::reflect(-toViewer, point.normal)) * occlusion;
  addRadiance(
      point, thin, [&](const SurfacePoint& p) { return shading::scatterAmbient(p, toViewer, front, back, mirrored); },
      skylight);
}

vec3 leafLight(const Radiance& light, const Material& material) {
  return light.coat + (light.reflected + light.transmitted * material.translucency) * material.tint;
}

/// Given the rest, the best share of the sun in each lighting is a linear least-squares fit.
void matchSunShares(const Lightings& wanted, const Lightings& found, Material& material) {
  const vec3 skyMiss = wanted[kSkyLight].total() - found[kSkyLight].bark - leafLight(found[kSkyLight], material);
  for (int i = 0; i < 3; ++i) {
    const float scale = glm::length(wanted[i].total() + wanted[kSkyLight].total()) + 1e-6F;
    const vec3 light = leafLight(found[i], material) / scale;
    const vec3 needed = (wanted[i].total() - found[i].bark + skyMiss) / scale;
    material.sunShares[i] =
        std::clamp((glm::dot(light, needed) + kPull) / (glm::dot(light, light) + kPull), 0.2F, 3.0F);
  }
}

/// And so is the best tint. Returns what error remains.
float matchTint(const Lightings& wanted, const Lightings& found, Material& material) {
  std::array<vec3, 4> tinted{};
  std::array<vec3, 4> needed{};
  vec3 products(kPull);
  vec3 squares(kPull);
  for (size_t i = 0; i < found.size(); ++i) {
    Radiance light = found[kSkyLight];
    vec3 target = wanted[kSkyLight].total();
    vec3 bark = light.bark;
    if (i != kSkyLight) {
      light.add(found[i], material.sunShares[static_cast<int>(i)]);
      target += wanted[i].total();
      bark += found[i].bark;
    }
    const float scale = glm::length(target) + 1e-6F;
    tinted[i] = (light.reflected + light.transmitted * material.translucency) / scale;
    needed[i] = (target - bark - light.coat) / scale;
    products += tinted[i] * needed[i];
    squares += tinted[i] * tinted[i];
  }
  material.tint = glm::clamp(products / squares, 0.4F, 2.0F);
  const vec3 moved = material.sunShares - 1.0F;
  float cost = kPull * glm::dot(moved, moved) + kBodyPull * std::pow(std::log(material.translucency), 2.0F);
  for (size_t i = 0; i < found.size(); ++i) {
    const vec3 miss = tinted[i] * material.tint - needed[i];
    cost += glm::dot(miss, miss);
  }
  return cost;
}

}  // namespace

Viewpoint::Viewpoint(std::span<const DrawnPart> finest, const Extent& box, float error)
    : metresPerPixel_(error / kErrorPixels) {
  const auto framed = [&](float bearing, float elevation) {
    View view = viewFrom(directionOf(bearing, elevation), box.centre());
    view.frame(finest);
    // Coarser levels reach a little beyond the finest.
    view.widen(0.06F);
    return view;
  };
  for (size_t sun = 0; sun < kSuns; ++sun) {
    // Not quite even, so that no view is the reverse of another.
    const float bearing = 10 + 80.0F * static_cast<float>(sun) + (sun < kSuns / 2 ? 0 : 55);
    suns_[sun] = framed(bearing, kSunElevation);
    for (size_t i = 0; i < kCameras.size(); ++i) {
      const vec2 camera = kCameras[i][sun % 2];
      views_[3 * sun + i] = framed(bearing + camera.x, camera.y);
    }
  }
}

Raster Viewpoint::draw(std::span<const DrawnPart> parts, const View& view) const {
  return {parts, view, {.size = ivec2(kViewSamples), .metresPerPixel = metresPerPixel_, .asCamera = true}};
}

Coverage Viewpoint::coverageOf(std::span<const DrawnPart> parts) const {
  Areas areas{};
  parallelFor(areas.size(), [&](size_t i) { areas[i] = draw(parts, views_[i]).coveredArea(); });
  return meanOf(areas);
}

Coverage Viewpoint::meanOf(const Areas& areas) {
  Coverage mean;
  for (size_t i = 0; i < areas.size(); i += 3) {
    mean.side += (areas[i] + areas[i + 1]) / (2 * kSuns);
    mean.above += areas[i + 2] / kSuns;
  }
  return mean;
}

Look Viewpoint::lookOf(std::span<const DrawnPart> parts) const {
  Areas areas{};
  std::array<Lightings, kSuns> sums{};
  std::array<vec3, kSuns> counts{};
  const int cascade = (metresPerPixel_ > kPixelAtCascadeEnds.x) + (metresPerPixel_ > kPixelAtCascadeEnds.y);
  parallelFor(kSuns, [&](size_t sun) {
    const Shadow shadow(parts, suns_[sun], kShadowTexels[cascade]);
    for (int lighting = 0; lighting < 3; ++lighting) {
      const View& view = views_[3 * sun + lighting];
      const Raster raster = draw(parts, view);
      areas[3 * sun + lighting] = raster.coveredArea();
      for (const Hit& hit : raster.hits().pixels) {
        if (!hit.found()) continue;
        const SeenSurface seen = raster.surfaceAt(hit);
        const Material& material = parts[hit.part].material;
        shade(seen, isCutOut(material), view.back, suns_[sun].back,
              shadow.sunAt(seen, material.surface) * material.sunShares[lighting], sums[sun][lighting],
              sums[sun][kSkyLight]);
        ++counts[sun][lighting];
      }
    }
  });
  vec3 count(1e-9F);
  for (const vec3& each : counts) count += each;
  Lightings mean{};
  for (const Lightings& sum : sums) {
    for (int i = 0; i < 3; ++i) mean[i].add(sum[i], 1 / count[i]);
    mean[kSkyLight].add(sum[kSkyLight], 1 / (count.x + count.y + count.z));
  }
  return {meanOf(areas), mean};
}

float matchLight(const Lightings& wanted, const Lightings& found, Material& material) {
  float least = std::numeric_limits<float>::max();
  Material trial = material;
  for (int translucency = 6; translucency <= 60; ++translucency) {
    trial.translucency = static_cast<float>(translucency) / 20;
    float cost = 0;
    for (int round = 0; round < kFitRounds; ++round) {
      matchSunShares(wanted, found, trial);
      cost = matchTint(wanted, found, trial);
    }
    if (cost >= least) continue;
    least = cost;
    material = trial;
  }
  return least;
}

void matchLightAndRelief(const Viewpoint& viewpoint, const Lightings& wanted, std::vector<DrawnPart> parts, vec2 range,
                         Material& material, Image<Rgba8>& normals) {
  // The light is measured at the ends of the range and at its middle, and is taken to be linear between them.
  std::array<Lightings, 3> measured{};
  for (size_t i = 0; i < measured.size(); ++i) {
    std::ranges::find_if(parts, isCutOut, &DrawnPart::material)->steepness = glm::mix(range.x, range.y, 0.5F * i);
    measured[i] = viewpoint.lookOf(parts).light;
  }
  constexpr int kSteps = 20;
  float least = std::numeric_limits<float>::max();
  float steepness = 1;
  for (int step = 0; step <= kSteps; ++step) {
    const float share = static_cast<float>(step) / kSteps;
    const float fromMiddle = std::abs(2 * share - 1);
    Lightings found{};
    for (size_t i = 0; i < found.size(); ++i) {
      found[i].add(measured[1][i], 1 - fromMiddle);
      found[i].add(measured[share < 0.5F ? 0 : 2][i], fromMiddle);
    }
    Material matched = material;
    const float trial = glm::mix(range.x, range.y, share);
    const float cost = matchLight(wanted, found, matched) + kReliefPull * (trial - 1) * (trial - 1);
    if (cost >= least) continue;
    least = cost;
    material = matched;
    steepness = trial;
  }
  for (Rgba8& normal : normals.pixels) {
    const vec2 tilt = steepened(vec2(normal) / 127.5F - 1.0F, steepness);
    normal = {vec3(tilt, std::sqrt(1 - glm::dot(tilt, tilt))) * 127.5F + 128.0F - 1e-3F, normal.a};
  }
}

}  // namespace sylva::bake
