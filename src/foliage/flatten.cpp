#include "foliage/flatten.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/parallel.h"

namespace sylva {
namespace {

constexpr int kSamples = 2;  // along each side of a texel

/// The share of a sheet's translucency that is left, by the number of sheets. Light also gets in between them from the
/// side, so each takes less than it would in a tight stack.
constexpr std::array kThroughSheets{1.0F, 1.0F, 0.62F, 0.42F, 0.3F, 0.22F, 0.17F};

/// The net between the side veins shows only where samples are closer than this, in metres.
constexpr float kFinestVein = 0.0004F;

/// The nearest triangle at a point.
struct Sample {
  float height = std::numeric_limits<float>::lowest();
  uint32_t triangle : 24 = 0;
  /// One more than the layer's index; 0 for the canvas itself.
  uint32_t layer : 4 = 0;
  /// How many sheets the light from behind has to cross.
  uint32_t sheets : 4 = 0;
};

float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

/// A triangle in the space of the samples, with Y down.
class Projected {
 public:
  Projected(const Mesh& mesh, uint32_t triangle, const Window& window, int size) {
    for (int i = 0; i < 3; ++i) {
      const vec3 position = mesh.positions[mesh.indices[3 * triangle + i]];
      const vec2 uv = (vec2(position) - window.bottomLeft) / window.width;
      corners_[i] = vec2(uv.x, 1 - uv.y) * static_cast<float>(size) - 0.5F;
      heights[i] = position.z;
    }
    area = cross(corners_[1] - corners_[0], corners_[2] - corners_[0]);
  }

  [[nodiscard]] ivec2 first() const { return glm::ceil(glm::min(glm::min(corners_[0], corners_[1]), corners_[2])); }
  [[nodiscard]] ivec2 last() const { return glm::floor(glm::max(glm::max(corners_[0], corners_[1]), corners_[2])); }

  /// Each corner's share of a point, times `area`.
  [[nodiscard]] vec3 weights(vec2 point) const {
    const vec2 a = corners_[0] - point;
    const vec2 b = corners_[1] - point;
    const vec2 c = corners_[2] - point;
    return {cross(b, c), cross(c, a), cross(a, b)};
  }

  vec3 heights{0};
  /// Twice the area; negative where the front is seen.
  float area;

 private:
  std::array<vec2, 3> corners_{};
};

void rasterize(Image<Sample>& samples, const Layer& layer, uint32_t number, const Window& window) {
  const Mesh& mesh = *layer.mesh;
  const int size = samples.width;
  const uint32_t thickness = layer.translucency > 0 ? 1 : 2;
  for (uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
    const Projected projected(mesh, triangle, window, size);
    if (projected.area == 0) continue;
    const ivec2 first = window.tiles ? projected.first() : glm::max(projected.first(), 0);
    const ivec2 last = window.tiles ? projected.last() : glm::min(projected.last(), size - 1);
    const float inverseArea = 1 / projected.area;
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const vec3 weights = projected.weights(vec2(x, y)) * inverseArea;
        if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
        const float height = glm::dot(weights, projected.heights);
        Sample& sample = samples.at(x & (size - 1), y & (size - 1));
        const uint32_t sheets = std::min<uint32_t>(sample.sheets + thickness, kThroughSheets.size() - 1);
        if (height > sample.height) sample = {height, triangle, number};
        sample.sheets = sheets;
      }
    }
  }
}

/// The direction on a triangle in which V rises.
vec3 towardsTip(const Mesh& mesh, const uint32_t* corners) {
  const vec2 uv1 = mesh.uvs[corners[1]] - mesh.uvs[corners[0]];
  const vec2 uv2 = mesh.uvs[corners[2]] - mesh.uvs[corners[0]];
  const vec3 origin = mesh.positions[corners[0]];
  const vec3 direction = (mesh.positions[corners[2]] - origin) * uv1.x - (mesh.positions[corners[1]] - origin) * uv2.x;
  return direction * (glm::sign(cross(uv1, uv2)) / (glm::length(direction) + 1e-20F));
}

Texel shade(const Layer& layer, const Sample& sample, ivec2 at, const Window& window, int size) {
  const Mesh& mesh = *layer.mesh;
  const Projected projected(mesh, sample.triangle, window, size);
  const ivec2 unwrapped = projected.first() + ((at - projected.first()) & (size - 1));
  const vec3 weights = projected.weights(window.tiles ? unwrapped : at) / projected.area;
  const uint32_t* corners = &mesh.indices[3 * static_cast<size_t>(sample.triangle)];
  const auto blend = [&](const auto& stream) {
    return stream[corners[0]] * weights.x + stream[corners[1]] * weights.y + stream[corners[2]] * weights.z;
  };

  Texel texel{.albedo = blend(mesh.colours),
              .height = sample.height,
              .normal = blend(mesh.normals),
              .roughness = layer.roughness,
              .translucency = layer.translucency * kThroughSheets[sample.sheets]};
  if (layer.mottle > 0) {
    const vec2 place = blend(mesh.positions);
    const float mottle = gradientNoise(place * 35.0F, 1) + 0.7F * gradientNoise(place * 165.0F, 2);
    texel.albedo *= 1.0F + layer.mottle * mottle * vec3(1.2F, 1, 0.8F);
  }
  const bool underside = projected.area > 0;
  if (layer.leaf != nullptr) {
    const shading::Venation venation = venationAt(*layer.leaf, blend(mesh.uvs), window.width / size < kFinestVein);
    texel.normal -= towardsTip(mesh, corners) * venation.slope;
    texel.albedo = shading::leafAlbedo(texel.albedo, venation.vein, underside);
    texel.translucency *= shading::throughVein(venation.vein);
    texel.roughness = shading::leafRoughness(texel.roughness, underside);
  }
  if (layer.striped && underside) texel.albedo += shading::stripeAlbedo(blend(mesh.uvs).x);
  if (underside) texel.normal = -texel.normal;
  // A normal map can only face the viewer.
  texel.normal.z = std::max(texel.normal.z, 0.2F);
  texel.normal = glm::normalize(texel.normal);
  return texel;
}

}  // namespace

void flatten(Canvas& canvas, std::span<const Layer> layers, const Window& window) {
  const int size = canvas.width * kSamples;
  Image<Sample> samples(size, size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const Texel& under = canvas.at(x / kSamples, y / kSamples);
      if (under.coverage > 0) samples.at(x, y).height = under.height;
    }
  }
  for (uint32_t i = 0; i < layers.size(); ++i) rasterize(samples, layers[i], i + 1, window);

  parallelFor(canvas.height, [&](int y) {
    for (int x = 0; x < canvas.width; ++x) {
      TexelMean mean;
      Texel shaded = canvas.at(x, y);
      Sample previous;
      for (int i = 0; i < kSamples * kSamples; ++i) {
        const ivec2 at(x * kSamples + i % kSamples, y * kSamples + i / kSamples);
        const Sample& sample = samples.at(at.x, at.y);
        if (sample.layer != previous.layer || sample.triangle != previous.triangle ||
            sample.sheets != previous.sheets) {
          shaded = sample.layer == 0 ? canvas.at(x, y) : shade(layers[sample.layer - 1], sample, at, window, size);
        }
        previous = sample;
        mean.add(shaded);
      }
      canvas.at(x, y) = mean.mean();
    }
  });
}

}  // namespace sylva
