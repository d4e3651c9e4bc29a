#include "foliage/bake/look.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"

namespace sylva::bake {
namespace {

constexpr int kViewSamples = 96;
constexpr float kMostShadowTexels = 200;
/// The cascades' texels are about this many of the camera's pixels wide, up to the widest, in metres.
constexpr float kShadowTexelPixels = 3;
constexpr float kWidestShadowTexel = 0.27F;

constexpr float kSunElevation = 35;
/// For each lighting, the camera's bearing from the sun's and its elevation, in degrees.
constexpr std::array<vec2, 3> kCameras{{{25, 5}, {160, 5}, {90, 65}}};
/// The radiance of a clear sky and of the ground, as the outer crown has them, for a sun of irradiance 1.
constexpr float kSky = 0.05F;
constexpr float kGround = 0.015F;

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
    const vec3 pixel = map_.pixelOf(seen.position + facing * (1.5F * texel_) + toSun_ * (texel_ + 0.01F));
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

void addRadiance(const SeenSurface& seen, bool thin, const vec3& toViewer, const vec3& toSun, float sun,
                 Radiance& sum) {
  shading::SurfacePoint point = seen.point;
  point.normal = glm::normalize(point.normal + toViewer * std::max(0.1F - glm::dot(point.normal, toViewer), 0.0F));
  const float baked = seen.vertexOcclusion * seen.mapOcclusion;
  const float occlusion = thin ? std::sqrt(baked) : baked;
  const vec3 front = ambientAbout(point.normal);
  const vec3 back = ambientAbout(-point.normal);
  const vec3 mirrored = ambientAbout(glm::reflect(-toViewer, point.normal)) * occlusion;
  const auto radiance = [&] {
    const vec3 soft = shading::scatterAmbient(point, toViewer, front, back, mirrored) * occlusion;
    return sun > 0 ? soft + shading::scatter(point, toViewer, toSun) * sun : soft;
  };
  const vec3 whole = radiance();
  if (!thin) {
    sum.fixed += whole;
    return;
  }
  point.translucency = 0;
  const vec3 opaque = radiance();
  point.albedo = vec3(0);
  const vec3 coat = radiance();
  sum.fixed += coat;
  sum.reflected += opaque - coat;
  sum.transmitted += whole - opaque;
}

}  // namespace

Viewpoint::Viewpoint(std::span<const DrawnPart> finest, const Box& box, float error)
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
    for (size_t i = 0; i < kCameras.size(); ++i) views_[3 * sun + i] = framed(bearing + kCameras[i].x, kCameras[i].y);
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
  parallelFor(kSuns, [&](size_t sun) {
    const Shadow shadow(parts, suns_[sun], std::min(kShadowTexelPixels * metresPerPixel_, kWidestShadowTexel));
    for (int lighting = 0; lighting < 3; ++lighting) {
      const View& view = views_[3 * sun + lighting];
      const Raster raster = draw(parts, view);
      areas[3 * sun + lighting] = raster.coveredArea();
      for (const Hit& hit : raster.hits().pixels) {
        if (!hit.found()) continue;
        const SeenSurface seen = raster.surfaceAt(hit);
        const Material& material = parts[hit.part].material;
        addRadiance(seen, isCutOut(material), view.back, suns_[sun].back, shadow.sunAt(seen, material.surface),
                    sums[sun][lighting]);
        ++counts[sun][lighting];
      }
    }
  });
  vec3 count(1e-9F);
  for (const vec3& each : counts) count += each;
  Lightings mean{};
  for (const Lightings& sum : sums) {
    for (int i = 0; i < 3; ++i) {
      mean[i].fixed += sum[i].fixed / count[i];
      mean[i].reflected += sum[i].reflected / count[i];
      mean[i].transmitted += sum[i].transmitted / count[i];
    }
  }
  return {meanOf(areas), mean};
}

void matchLight(const Lightings& wanted, const Lightings& found, Material& material) {
  constexpr vec3 kLuminance(0.2126F, 0.7152F, 0.0722F);
  // A slight pull towards 1 settles what the light leaves open, such as the tint of black leaves.
  constexpr float kPull = 1e-3F;
  float least = std::numeric_limits<float>::max();
  for (int step = 0; step <= 150; ++step) {
    const float translucency = static_cast<float>(step) / 50;
    // For one translucency, the tint is a linear least-squares fit of the relative errors.
    std::array<vec3, 3> tinted{};
    std::array<vec3, 3> needed{};
    vec3 products(kPull);
    vec3 squares(kPull);
    for (size_t i = 0; i < 3; ++i) {
      const vec3 scale = wanted[i].total() + 1e-6F;
      tinted[i] = (found[i].reflected + found[i].transmitted * translucency) / scale;
      needed[i] = (wanted[i].total() - found[i].fixed) / scale;
      products += tinted[i] * needed[i];
      squares += tinted[i] * tinted[i];
    }
    const vec3 tint = glm::clamp(products / squares, 0.4F, 2.0F);
    float cost = kPull * (translucency - 1) * (translucency - 1);
    for (size_t i = 0; i < 3; ++i) {
      const vec3 miss = tinted[i] * tint - needed[i];
      cost += glm::dot(miss * miss, kLuminance);
    }
    if (cost >= least) continue;
    least = cost;
    material.tint = tint;
    material.translucency = translucency;
  }
}

}  // namespace sylva::bake
