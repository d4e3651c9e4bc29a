#include "foliage/bake/thumbnail.h"

#include "core/colour.h"
#include "foliage/bake/raster.h"

namespace sylva {
namespace {

using namespace bake;

constexpr int kSamplesAlong = 3;
constexpr int kShadowSize = 192;

/// It holds the whole tree, which stands at the bottom of the picture.
View sideView(std::span<const DrawnPart> parts, ivec2 size) {
  View view;
  view.frame(parts);
  view.widen(0.04F);
  const vec2 perPixel = (view.high - view.low) / vec2(size);
  const vec2 span = vec2(size) * std::max(perPixel.x, perPixel.y);
  view.low.x = (view.low.x + view.high.x - span.x) / 2;
  view.high = view.low + span;
  return view;
}

}  // namespace

Image<Rgba8> drawThumbnail(const TreeModel& tree, ivec2 size) {
  constexpr vec3 kSun(6.2F, 5.7F, 4.7F);
  constexpr vec3 kSky(0.5F, 0.6F, 0.62F);
  const vec3 toSun = glm::normalize(vec3(0.55F, 0.6F, 0.6F));
  TreeSampler sampler(tree);
  const std::vector<DrawnPart> parts = sampler.partsOf(tree.model.levels[0]);
  const View view = sideView(parts, size);
  const float metres = (view.high.x - view.low.x) / static_cast<float>(size.x * kSamplesAlong);
  View sunView = viewFrom(toSun, vec3(0));
  sunView.frame(parts);
  const Raster seen(parts, view, {.size = size * kSamplesAlong, .metresPerPixel = metres, .asCamera = true});
  const Raster shadows(parts, sunView, {.size = ivec2(kShadowSize), .metresPerPixel = metres});

  Image<vec4> sums(size.x, size.y, vec4(0));
  for (int y = 0; y < seen.hits().height; ++y) {
    for (int x = 0; x < seen.hits().width; ++x) {
      const Hit& hit = seen.hits().at(x, y);
      if (!hit.found()) continue;
      const SeenSurface surface = seen.surfaceAt(hit);
      const vec3 lit = shadows.pixelOf(surface.position);
      const ivec2 texel = glm::clamp(ivec2(lit), 0, kShadowSize - 1);
      const float sun = shadows.hits().at(texel.x, texel.y).depth > lit.z + 10 * metres ? 0.12F : 1;
      const vec3 light = kSun * sun * shading::scatter(surface.point, view.back, toSun) +
                         kSky * surface.point.albedo * (0.4F + surface.vertexOcclusion);
      sums.at(x / kSamplesAlong, y / kSamplesAlong) += vec4(light / (1.0F + 0.5F * light), 1);
    }
  }
  Image<Rgba8> picture(size.x, size.y);
  std::ranges::transform(sums.pixels, picture.pixels.begin(), [](const vec4& sum) {
    const auto channel = [&](int i) { return toByte(linearToSrgb(sum[i] / std::max(sum.a, 1.0F))); };
    return Rgba8(channel(0), channel(1), channel(2), toByte(sum.a / (kSamplesAlong * kSamplesAlong)));
  });
  return picture;
}

}  // namespace sylva
